import { basename, dirname, join, normalize } from "node:path";
import { asRecord, tryJson } from "@pickled/system/internal";
import { isToolData } from "../files/paths.ts";
import { readSmallText, type Tree } from "../files/tree.ts";
import type { Folder } from "../fixture.ts";
import * as names from "./names.ts";

/** A package.json's fields. A missing or malformed one has none. */
export const parseManifest = (text = ""): Record<string, unknown> =>
  asRecord(tryJson(text.trimStart()));

/** What the verifier would see before any agent ran: the set-up fixture under the hidden files. */
export class StartingFiles {
  readonly tree: Tree;
  /** The files that are no tool's business. */
  readonly own: string[];
  readonly manifests: [path: string, data: Record<string, unknown>][];
  readonly #findRoot: (path: string) => string;

  constructor(start: Folder, hidden: Folder | undefined) {
    this.#findRoot = (path) => (hidden?.tree.has(path) ? hidden : start).root;
    this.tree = hidden ? new Map([...start.tree, ...hidden.tree]) : start.tree;
    this.own = [...this.tree.keys()].filter((path) => !isToolData(path) && this.isFile(path));
    this.manifests = this.own
      .filter((path) => basename(path) === "package.json")
      .map((path) => [path, parseManifest(this.text(path))]);
  }

  text(path: string): string | undefined {
    const entry = this.tree.get(path);
    return entry?.text ?? readSmallText(join(this.#findRoot(path), path), entry);
  }

  /** The path with its links followed, as far as they stay in the workspace. */
  follow(path: string, hops = 0): string {
    const parts = normalize(path).split("/");
    for (let count = 1; count <= parts.length && hops < 20; count++) {
      const head = parts.slice(0, count).join("/");
      const target = this.tree.get(head)?.target;
      if (target === undefined || target.startsWith("/")) continue;
      return this.follow(join(dirname(head), target, ...parts.slice(count)), hops + 1);
    }
    return parts.join("/");
  }

  isFile(path: string): boolean {
    return (this.tree.get(this.follow(path))?.kind ?? "folder") !== "folder";
  }

  isProgramText(path: string): boolean {
    return names.isCode(path) || names.isMakefile(path) || names.isScript(path, this.text(path));
  }

  isInSource(path: string): boolean {
    if (names.isShell(path, this.text(path))) return /(^|\/)src\//.test(path);
    return (
      names.isInSourceFolder(path) ||
      (path.includes("/") && this.tree.has(`${dirname(path)}/__init__.py`))
    );
  }
}
