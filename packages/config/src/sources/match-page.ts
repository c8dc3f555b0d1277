import { posix } from "node:path";
import { Minimatch } from "minimatch";

/** A test of a file's name or a page's URL. As in .gitignore, a folder stands for all it holds. */
export function matchPages(written: string): (page: string) => boolean {
  const toPath = (page: string): string => page.replace(/^https?:\/\/[^/]*([^?#]*).*/, "$1");
  const glob = posix.normalize(toPath(written).replaceAll("\\", "/"));
  const bare = glob.replace(/^\/|\/$/g, "");
  const pattern = glob.slice(0, -1).includes("/") ? bare : `**/${bare}`;
  const options = { dot: true, nocomment: true, nonegate: true };
  const matchers = [pattern, `${pattern}/**`].map((one) => new Minimatch(one, options));
  return (page) => matchers.some((one) => one.match(toPath(page).replace(/^\//, "")));
}
