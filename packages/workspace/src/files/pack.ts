import { closeSync, openSync, readFileSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { isInstalled } from "./paths.ts";
import { type Entry, eachPaced, type Tree } from "./tree.ts";

const MAX_PACKED_BYTES = 2 ** 20;
/** Pickled reads these itself, to learn what is installed. */
const INDEX_FILE = /\/(package\.json|\.bin\/[^/]+)$/;

const isPackable = (path: string, { kind, size, mode, isAnchored }: Entry): boolean =>
  kind === "file" &&
  size <= MAX_PACKED_BYTES &&
  (mode & 0o400) !== 0 &&
  !isAnchored &&
  isInstalled(path) &&
  !INDEX_FILE.test(path);

/**
 * A tree's small installed files in one file with no name, which is far quicker to write and to
 * remove than a copy of each.
 */
export class Pack {
  readonly #descriptor: number;
  readonly #places = new Map<string, [start: number, size: number]>();

  constructor(file: string) {
    this.#descriptor = openSync(file, "wx+", 0o600);
    unlinkSync(file);
  }

  async fill(root: string, tree: Tree): Promise<void> {
    let end = 0;
    await eachPaced(tree, ([path, entry]) => {
      if (!isPackable(path, entry)) return;
      const bytes = readFileSync(`${root}/${path}`);
      writeFileSync(this.#descriptor, bytes);
      this.#places.set(path, [end, bytes.length]);
      end += bytes.length;
    });
  }

  has(path: string): boolean {
    return this.#places.has(path);
  }

  read(path: string): Buffer {
    const [start, size] = this.#places.get(path) ?? [0, 0];
    const bytes = Buffer.alloc(size);
    readSync(this.#descriptor, bytes, 0, size, start);
    return bytes;
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
