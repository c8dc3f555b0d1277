import { existsSync } from "node:fs";
import { dirname } from "node:path";
import ts from "typescript";
import { bindFile, type ImportingProgram, OPTIONS } from "./compiler.ts";
import { findInstalled, listEntryPaths, type ProductPackage, refusePackage } from "./packages.ts";
import { isTyped, type Resolve, SNIPPET_FOLDER } from "./resolver.ts";

const GLOBALS_FILE = `${SNIPPET_FOLDER}/globals.d.ts`;
// A CommonJS build often lets its class be called, as in `require("stripe")(key)`.
const GLOBALS = `
type __Called<D> = D extends new (...values: infer A) => infer R ? (...values: A) => R : unknown;
declare function __require<T>(): T extends { default: infer D } ? D & T & __Called<D> : T;`;

const PLATFORM_FILE = /\/lib\.[\w.]+\.d\.ts$|\/@types\/node\//;

/** The compiler's own `lib.*.d.ts` files never change, so every product shares them. */
const libraries = new Map<string, ts.SourceFile | undefined>();

function findEntryFiles(product: ProductPackage, resolve: Resolve): string[] {
  const entries = listEntryPaths(product).map((path) => resolve(path).resolvedModule);
  const typed = entries.filter(isTyped).map(({ resolvedFileName }) => resolvedFileName);
  const lacksMain = product.subpaths?.includes(".") && !resolve(product.name).resolvedModule;
  if (typed.length > 0 && !lacksMain) return typed;
  const hasCode =
    !lacksMain && entries.some((entry) => entry && entry.extension !== ts.Extension.Json);
  const [code, problem] = hasCode
    ? ["api-no-types", "which has no types. Build its .d.ts files, or install its @types package."]
    : [
        "api-not-built",
        "but the file that its package.json points to is not there. Build it first.",
      ];
  throw refusePackage(product.declaredAs, code, problem);
}

/** A package's own plug-ins add members from files that no entry imports. */
function findPlugInFiles({ name, folder, subpaths }: ProductPackage): string[] {
  if (subpaths?.every((path) => !path.includes("*"))) return [];
  return ts.sys.readDirectory(folder, [".d.ts"], ["**/node_modules"]).filter((path) => {
    const text = ts.sys.readFile(path) ?? "";
    const augmented = /^declare module ["']([^"']+)/m.exec(text)?.[1];
    const isOwn = augmented?.startsWith(".") || augmented?.startsWith(name);
    return isOwn && /^(import|export)\b/m.test(text);
  });
}

/** Returns a maker of programs over the product. They share parsed files, so a new one is cheap. */
export function prepareProgram(packages: ProductPackage[], resolve: Resolve): () => ts.Program {
  const nodeTypes = packages
    .map(({ folder }) => `${findInstalled(folder, "@types/node")}/index.d.ts`)
    .find((path) => existsSync(path));
  const rootNames = [
    GLOBALS_FILE,
    ...packages.flatMap((one) => [...findEntryFiles(one, resolve), ...findPlugInFiles(one)]),
    ...(nodeTypes ? [nodeTypes] : []),
  ];

  const own = new Map<string, ts.SourceFile | undefined>();
  const libraryFolder = dirname(ts.getDefaultLibFilePath(OPTIONS));
  const parse = (path: string): ts.SourceFile | undefined => {
    const parsed = dirname(path) === libraryFolder ? libraries : own;
    if (!parsed.has(path)) {
      const text = path === GLOBALS_FILE ? GLOBALS : ts.sys.readFile(path);
      // Comments are slow to parse, and only their `@deprecated` notes are wanted.
      const { ParseAll, ParseNone } = ts.JSDocParsingMode;
      const hasNotes = !PLATFORM_FILE.test(path) && text?.includes("@deprecated");
      const jsDocParsingMode = hasNotes ? ParseAll : ParseNone;
      const options = { languageVersion: ts.ScriptTarget.ESNext, jsDocParsingMode };
      parsed.set(path, text === undefined ? undefined : ts.createSourceFile(path, text, options));
    }
    return parsed.get(path);
  };
  const host: ts.CompilerHost = {
    ...ts.createCompilerHost(OPTIONS),
    getCurrentDirectory: () => SNIPPET_FOLDER,
    getSourceFile: parse,
    resolveModuleNameLiterals: (literals, from, _redirect, options, file) =>
      literals.map((one) =>
        resolve(one.text, from, ts.getModeForUsageLocation(file, one, options)),
      ),
  };

  return () => {
    const program = ts.createProgram({ rootNames, options: OPTIONS, host }) as ImportingProgram;
    const { getResolvedModule, getSourceFile } = program;
    // Snippets, and files that only they import, never join the program. So nothing that one
    // answer declares or loads can change how the next is read.
    program.getResolvedModule = (file, specifier, mode) =>
      getResolvedModule(file, specifier, mode) ?? resolve(specifier, file.fileName, mode);
    program.getSourceFile = (path) => {
      const known = getSourceFile(path);
      if (known || !/\.[cm]?tsx?$/.test(path)) return known;
      const file = parse(path);
      return file && bindFile(file);
    };
    return program;
  };
}
