import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { AgentError } from "../agent-error.ts";

const COPY = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true } as const;

export function isPresent(path: string): boolean {
  try {
    return fs.lstatSync(path) !== undefined;
  } catch {
    return false;
  }
}

/** Whether no link lies on the way to a path. An agent may leave one that leads anywhere. */
function isDirect(path: string): boolean {
  const folder = dirname(path);
  if (!isPresent(folder)) return isDirect(folder);
  return fs.lstatSync(folder).isDirectory() && fs.realpathSync(folder) === folder;
}

const remove = (path: string): void => fs.rmSync(path, { recursive: true, force: true });

/** Changes to an agent's folder that are undone when it ends, so that no diff holds them. */
export class Overlay {
  readonly #root: string;
  readonly #store: string;
  readonly #undos: { path: string; undo(): void }[] = [];
  /** The paths, relative to the folder, that were moved aside or written over. */
  readonly covered: string[] = [];

  /** `store` is an empty folder out of the agent's reach. */
  constructor(root: string, store: string) {
    this.#root = fs.realpathSync(root);
    this.#store = store;
  }

  /** A path with the links on its way resolved, as `.claude/skills` is often one. */
  #locate(path: string): string {
    const folder = dirname(path);
    if (folder === ".") return join(this.#root, path);
    const parent = this.#locate(folder);
    const real = fs.existsSync(parent) ? fs.realpathSync(parent) : parent;
    const isFolder = !isPresent(real) || fs.lstatSync(real).isDirectory();
    if (isFolder && `${real}/`.startsWith(`${this.#root}/`))
      return join(real, relative(folder, path));
    const message = `The fixture's ${folder} is not a folder inside it, so ${path} has no place.`;
    throw new AgentError({ code: "files-clash", message: `${message} Make it a plain folder.` });
  }

  #makeFolder(path: string): void {
    if (isPresent(path)) return;
    this.#makeFolder(dirname(path));
    fs.mkdirSync(path);
    const undo = (): void => {
      const isEmpty = fs.lstatSync(path, { throwIfNoEntry: false })?.isDirectory();
      if (isEmpty && fs.readdirSync(path).length === 0) fs.rmdirSync(path);
    };
    this.#undos.push({ path, undo });
  }

  /** Moves a file or folder aside. A file that the agent writes in its place stays. */
  hide(name: string): void {
    const path = this.#locate(name);
    if (!isPresent(path)) return;
    const kept = join(this.#store, String(this.#undos.length));
    fs.cpSync(path, kept, COPY);
    remove(path);
    this.covered.push(relative(this.#root, path));
    this.#undos.push({ path, undo: () => putBack(kept, path) });
  }

  /** Adds a file where there is none. */
  place(name: string, content: string | Uint8Array, isExecutable = false): void {
    const path = this.#locate(name);
    this.#makeFolder(dirname(path));
    fs.writeFileSync(path, content, { flag: "wx", mode: isExecutable ? 0o755 : 0o644 });
    this.#undos.push({ path, undo: () => remove(path) });
  }

  /** Takes a folder that is not there yet, so that whatever comes to lie in it goes with it. */
  claim(name: string): void {
    const path = this.#locate(name);
    if (isPresent(path)) return;
    this.#makeFolder(path);
    this.#undos.push({ path, undo: () => remove(path) });
  }

  /** Adds text to the end of a fixture's file. The agent's own edits to that file are kept. */
  extend(name: string, addition: string): void {
    const path = this.#locate(name);
    const { mode } = fs.statSync(path);
    const extended = fs.readFileSync(path, "utf8") + addition;
    this.hide(name);
    fs.writeFileSync(path, extended, { flag: "wx", mode });
    const undo = (): void => {
      if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isFile()) return;
      const text = fs.readFileSync(path, "utf8");
      remove(path);
      if (text !== extended) fs.writeFileSync(path, text.replace(addition, ""), { mode });
    };
    this.#undos.push({ path, undo });
  }

  restore(): void {
    for (const { path, undo } of this.#undos.toReversed()) {
      try {
        if (isDirect(path)) undo();
      } catch {
        // A folder that the agent locked shows in the diff, which is better than losing its work.
      }
    }
  }
}

function putBack(kept: string, path: string): void {
  if (!isPresent(path)) fs.cpSync(kept, path, COPY);
  else if (fs.lstatSync(kept).isDirectory() && fs.lstatSync(path).isDirectory())
    for (const name of fs.readdirSync(kept)) putBack(join(kept, name), join(path, name));
}
