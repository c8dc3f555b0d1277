import { posix } from "node:path";
import type { SourceDocument } from "@pickled/scoring";
import { Minimatch } from "minimatch";

/** Gives a role to each page that a source's `historical` globs name. The last that matches wins. */
export function markHistorical(documents: SourceDocument[], globs: string[]): SourceDocument[] {
  const rules = globs.map((written) => {
    const glob = posix.normalize(written.replace(/^!/, "").replaceAll("\\", "/"));
    const bare = glob.replace(/^\/|\/$/g, "");
    const pattern = glob.slice(0, -1).includes("/") ? bare : `**/${bare}`;
    const options = { dot: true, nocomment: true, nonegate: true };
    const matchers = [pattern, `${pattern}/**`].map((one) => new Minimatch(one, options));
    return { matchers, role: written.startsWith("!") ? "current" : "historical" } as const;
  });
  return documents.map((document) => {
    const path = document.file.replace(/^https?:\/\/[^/]*\/([^?#]*).*/, "$1");
    const rule = rules.findLast(({ matchers }) => matchers.some((one) => one.match(path)));
    return rule ? { ...document, role: rule.role } : document;
  });
}
