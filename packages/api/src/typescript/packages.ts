import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "@pickled/system";
import { isRecord } from "@pickled/system/internal";
import ts from "typescript";

/** A package of the product, on disk. */
export interface ProductPackage {
  name: string;
  version?: string;
  /** As the config names it. */
  declaredAs: string;
  folder: string;
  /** Its `@types` package, where one is installed. */
  typesFolder?: string;
  /** The subpaths of its `exports`, such as `.` and `./utils/*`. Without that field, none. */
  subpaths?: string[];
  dependencies: string[];
  /** It has no CommonJS build. */
  isEsmOnly: boolean;
}

export const toTypesName = (name: string): string => `@types/${name.replace(/^@(.+?)\//, "$1__")}`;

const toRealPath = (path: string): string => realpathSync(path).replaceAll("\\", "/");

export function findInstalled(from: string, name: string): string | undefined {
  const folder = join(from, "node_modules", name);
  if (existsSync(join(folder, "package.json"))) return toRealPath(folder);
  return dirname(from) === from ? undefined : findInstalled(dirname(from), name);
}

function listSubpaths(exports: unknown): string[] | undefined {
  if (exports === undefined || exports === null) return undefined;
  const isMap = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith("."));
  return isMap ? Object.keys(exports).filter((key) => exports[key] !== null) : ["."];
}

export function refusePackage(declaredAs: string, code: string, problem: string): InputError {
  return new InputError({ code, message: `api.packages names "${declaredAs}", ${problem}` });
}

/** Finds an installed package by its name, or one in a folder by its path. */
export function locatePackage(root: string, declaredAs: string): ProductPackage {
  const local = resolve(root, declaredAs);
  const inFolder = existsSync(join(local, "package.json")) ? toRealPath(local) : undefined;
  const isPath = /^(\.|\/|[A-Za-z]:)/.test(declaredAs);
  const folder = isPath ? inFolder : (findInstalled(root, declaredAs) ?? inFolder);
  if (!folder) {
    const problem = isPath
      ? "which is not a folder with a package.json. Correct the path, which starts at the config."
      : `which is not installed. Run "npm install ${declaredAs}", or name its folder.`;
    throw refusePackage(declaredAs, "api-package-missing", problem);
  }
  const { config: manifest } = ts.readConfigFile(join(folder, "package.json"), ts.sys.readFile);
  if (typeof manifest?.name !== "string") {
    const problem = `whose package.json has no "name" to import it by. Give it one.`;
    throw refusePackage(declaredAs, "api-package-unnamed", problem);
  }
  const { name, version, exports, main, type, dependencies } = manifest;
  return {
    name,
    version: typeof version === "string" ? version : undefined,
    declaredAs,
    folder,
    typesFolder: findInstalled(root, toTypesName(name)),
    subpaths: listSubpaths(exports),
    dependencies: isRecord(dependencies) ? Object.keys(dependencies) : [],
    isEsmOnly: type === "module" && !/"require"|\.cjs"/.test(JSON.stringify([exports, main])),
  };
}

/** The package that an import path leads into. */
export function findPackage(
  packages: ProductPackage[],
  specifier: string,
): ProductPackage | undefined {
  return packages.find(({ name }) => specifier === name || specifier.startsWith(`${name}/`));
}

/** The import paths that a package spells out. */
export function listEntryPaths({ name, subpaths = ["."] }: ProductPackage): string[] {
  return subpaths.filter((path) => !/\*|\/$/.test(path)).map((path) => name + path.slice(1));
}
