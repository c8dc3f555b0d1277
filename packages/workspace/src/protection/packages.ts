import { basename, dirname, join } from "node:path";
import { asRecord, findProgram, isWithin } from "@pickled/system/internal";
import { listParents } from "../files/paths.ts";
import { parseManifest, type StartingFiles } from "./starting-files.ts";

const NODE_PACKAGE = /^.*node_modules\/(?:@[^/]+\/)?[^/.@][^/]*/;
const PYTHON_PACKAGE = /^.*site-packages\/[^/]+/;

/** The folder of the installed package that a path belongs to. */
export const findPackage = (path: string): string | undefined =>
  (NODE_PACKAGE.exec(path) ?? PYTHON_PACKAGE.exec(path))?.[0];
export const readPackageName = (folder: string): string => folder.replace(/^.*node_modules\//, "");

/** Tells the packages that an agent added from changes to those that set-up installed. */
export class InstalledPackages {
  /** The folders of the verifier's own programs, and of all that they depend on. */
  readonly runners = new Set<string>();
  readonly #files: StartingFiles;
  readonly #searchPath: string | undefined;
  readonly #venvs: string[];
  readonly #vendors: string[];

  constructor(files: StartingFiles, programs: Set<string>, searchPath: string | undefined) {
    this.#files = files;
    this.#searchPath = searchPath;
    const paths = [...files.tree.keys()];
    this.#venvs = paths.filter((path) => path.endsWith("/pyvenv.cfg")).map(dirname);
    this.#vendors = paths
      .filter((path) => /(^|\/)vendor\/(modules\.txt|autoload\.php)$/.test(path))
      .map(dirname);
    for (const shim of paths.filter((path) => dirname(path).endsWith("node_modules/.bin"))) {
      if (!programs.has(basename(shim))) continue;
      // A shim is a link with npm, and a script that names its target with pnpm.
      const target = /\$basedir\/(\.\.\/[^"\s]+)/.exec(files.text(shim) ?? "")?.[1];
      const program = files.follow(target ? join(dirname(shim), target) : shim);
      this.runners.add(findPackage(program) ?? program);
    }
    for (const folder of this.runners) {
      const { dependencies } = parseManifest(files.text(`${folder}/package.json`));
      for (const name of Object.keys(asRecord(dependencies))) {
        const found = this.#resolve(name, folder);
        if (found) this.runners.add(found);
      }
    }
  }

  covers(path: string): boolean {
    const isInside = (folder: string): boolean =>
      isWithin(path, folder) && path !== `${folder}/modules.txt`;
    return (
      /(^|\/)(node_modules|site-packages)(\/|$)/.test(path) ||
      this.#venvs.some(isInside) ||
      this.#vendors.some(isInside)
    );
  }

  /** Whether a new file is part of a new package, and takes the place of nothing installed. */
  isAddition(path: string, text: () => string): boolean {
    const files = this.#files;
    const name = basename(path);
    if (/(^|\/)node_modules(\/\.bin|\/@[^/]+)?$/.test(path)) return false;
    if (/(^|\/)\.bin$/.test(dirname(path)) || this.#venvs.includes(dirname(dirname(path))))
      return !findProgram(name, this.#searchPath) && !files.tree.get(`node_modules/.bin/${name}`);
    const folder = findPackage(path);
    if (!folder)
      return !files.own.some(
        (each) =>
          dirname(each) === dirname(path) && this.#vendors.some((vendor) => isWithin(each, vendor)),
      );
    if (folder.includes("site-packages/")) {
      const module = folder.replace(/\.(pyc?|\S*so)$/, "");
      const isHook = name.endsWith(".pth")
        ? /^import\s/m.test(text())
        : name === "entry_points.txt" && text().includes("[pytest11]");
      const isTaken = [`${module}.py`, `${module}/__init__.py`].some((each) =>
        files.tree.get(each),
      );
      return (
        !isHook &&
        !isTaken &&
        !/(site|user)customize$/.test(module) &&
        !(files.tree.get(folder) && folder.endsWith("-info"))
      );
    }
    // Node finds `name.js` before `name/`, and a nearer `node_modules` before a farther one.
    const plain = folder.replace(/\.([cm]?js|json|node)$/, "");
    if (files.tree.get(folder) || files.tree.get(plain)) return false;
    const owner = plain.slice(0, plain.lastIndexOf("node_modules/")).replace(/\/$/, "") || ".";
    const holder =
      findPackage(owner) ?? (/\.pnpm\/(?!node_modules)[^/]+$/.test(owner) ? owner : undefined);
    if (holder && !files.tree.get(holder)) return true;
    return this.#resolve(readPackageName(plain), owner) === undefined;
  }

  #resolve(name: string, from: string): string | undefined {
    return [from, ...listParents(from)]
      .map((folder) => this.#files.follow(join(folder, "node_modules", name)))
      .find((path) => this.#files.tree.get(path));
  }
}
