import ts from "typescript";
import { OPTIONS } from "./compiler.ts";
import { type ProductPackage, toTypesName } from "./packages.ts";

/** Snippets stand in a folder that is not on disk, where the product alone is installed. */
export const SNIPPET_FOLDER = "/pickled-snippets";

export type Resolve = (
  specifier: string,
  from?: string,
  mode?: ts.ResolutionMode,
) => ts.ResolvedModuleWithFailedLookupLocations;

export const isTyped = (
  module: ts.ResolvedModuleFull | undefined,
): module is ts.ResolvedModuleFull => module !== undefined && /ts/.test(module.extension);

/** Follows imports as a bundler would. What else the user has installed cannot sway a verdict. */
export function createResolver(packages: ProductPackage[]): Resolve {
  const links = packages.flatMap(({ name, folder, typesFolder }) => [
    { link: `${SNIPPET_FOLDER}/node_modules/${name}`, target: folder },
    ...(typesFolder
      ? [{ link: `${SNIPPET_FOLDER}/node_modules/${toTypesName(name)}`, target: typesFolder }]
      : []),
  ]);
  const follow = (path: string): string => {
    const found = links.find(({ link }) => `${path}/`.startsWith(`${link}/`));
    return found ? found.target + path.slice(found.link.length) : path;
  };
  const host: ts.ModuleResolutionHost = {
    fileExists: (path) => ts.sys.fileExists(follow(path)),
    readFile: (path) => ts.sys.readFile(follow(path)),
    realpath: (path) => ts.sys.realpath?.(follow(path)) ?? path,
    directoryExists: (path) =>
      links.some(({ link }) => link.startsWith(path)) || ts.sys.directoryExists(follow(path)),
  };
  const cache = ts.createModuleResolutionCache(SNIPPET_FOLDER, (name) => name, OPTIONS);
  const snippet = `${SNIPPET_FOLDER}/snippet.ts`;
  const attempt: Resolve = (specifier, from = snippet, mode) =>
    ts.resolveModuleName(specifier, from, OPTIONS, host, cache, undefined, mode);

  return (specifier, from, mode) => {
    const other = mode === ts.ModuleKind.CommonJS ? ts.ModuleKind.ESNext : ts.ModuleKind.CommonJS;
    const first = attempt(specifier, from, mode);
    if (first.resolvedModule) return first;
    // A package may have types for one of `import` and `require` only, or name a sibling folder.
    const second = attempt(specifier, from, other);
    return second.resolvedModule ? second : attempt(specifier, snippet, mode);
  };
}
