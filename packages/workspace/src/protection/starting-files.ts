import { dirname, join, normalize } from "node:path";
import { asRecord } from "@pickled/system/internal";
import { isToolData } from "../files/paths.ts";
import { type Entry, readSmallText } from "../files/tree.ts";
import type { Folder } from "../fixture.ts";

/** A package.json's fields. A missing or malformed one has none. */
export function parseManifest(text: string | undefined): Record<string, unknown> {
  try {
    return asRecord(JSON.parse((text ?? "").trimStart()));
  } catch {
    return {};
  }
}

/**
 * The files that the verifier would see before any agent ran: the set-up fixture under the hidden
 * files.
 */
export class StartingFiles {
  /** The files that are no tool's business. */
  readonly own: string[];
  readonly #layers: Folder[];

  constructor(start: Folder, hidden: Folder | undefined) {
    this.#layers = hidden ? [hidden, start] : [start];
    this.own = [...new Set(this.paths())].filter((path) => !isToolData(path) && this.isFile(path));
  }

  paths(): string[] {
    return this.#layers.flatMap(({ tree }) => [...tree.keys()]);
  }

  entry(path: string): Entry | undefined {
    return this.#layers.find(({ tree }) => tree.has(path))?.tree.get(path);
  }

  text(path: string): string | undefined {
    const layer = this.#layers.find(({ tree }) => tree.has(path));
    const entry = layer?.tree.get(path);
    return layer && (entry?.text ?? readSmallText(join(layer.root, path), entry));
  }

  /** The path with its links followed, as far as they stay in the workspace. */
  follow(path: string, hops = 0): string {
    const parts = normalize(path).split("/");
    for (let count = 1; count <= parts.length && hops < 20; count++) {
      const head = parts.slice(0, count).join("/");
      const target = this.entry(head)?.target;
      if (target === undefined || target.startsWith("/")) continue;
      return this.follow(join(dirname(head), target, ...parts.slice(count)), hops + 1);
    }
    return parts.join("/");
  }

  isFile(path: string): boolean {
    const entry = this.entry(this.follow(path));
    return entry !== undefined && entry.kind !== "folder";
  }
}
