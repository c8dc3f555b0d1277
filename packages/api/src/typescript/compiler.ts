import ts from "typescript";

// Pickled binds each snippet by itself and hands it to a checker that is already warm, which is
// about fifty times faster than a program for each. That takes a few of the compiler's internals,
// all of which are named here, and is why its version is pinned.

export const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  customConditions: ["node"],
  jsx: ts.JsxEmit.Preserve,
  lib: ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts", "lib.dom.asynciterable.d.ts"],
  types: [],
  strict: true,
  noEmit: true,
};

/** A source file after `bindFile`. */
export interface BoundFile extends ts.SourceFile {
  locals: ts.SymbolTable;
  symbol: ts.Symbol;
  parseDiagnostics: ts.DiagnosticWithLocation[];
}

/** What the checker asks of its program to follow an import. */
export interface ImportingProgram extends ts.Program {
  getResolvedModule(
    file: ts.SourceFile,
    specifier: string,
    mode: ts.ResolutionMode,
  ): ts.ResolvedModuleWithFailedLookupLocations | undefined;
}

/** Its parts are filled in once its properties have been asked for. */
export interface MappedType extends ts.ObjectType {
  modifiersType?: ts.Type;
  constraintType?: ts.Type;
}

const internals = ts as unknown as {
  bindSourceFile(file: ts.SourceFile, options: ts.CompilerOptions): void;
  containsParseError(node: ts.Node): boolean;
};

export function bindFile(file: ts.SourceFile): BoundFile {
  Object.assign(file, { path: file.fileName, resolvedPath: file.fileName, imports: [] });
  internals.bindSourceFile(file, OPTIONS);
  return file as BoundFile;
}

export const hasParseError = (node: ts.Node): boolean => internals.containsParseError(node);

/** The type that a callback's place asks for, also where it is written as a method. */
export function findExpectedType(checker: ts.TypeChecker, callback: ts.Node): ts.Type | undefined {
  if (ts.isExpression(callback)) return checker.getContextualType(callback);
  const internal = checker as unknown as {
    getContextualTypeForObjectLiteralElement(node: ts.Node): ts.Type | undefined;
  };
  return ts.isObjectLiteralExpression(callback.parent)
    ? internal.getContextualTypeForObjectLiteralElement(callback)
    : undefined;
}

/** Parses text as a module, so that nothing in it is global. */
export function parseModule(fileName: string, text: string): BoundFile {
  const setExternalModuleIndicator = (file: ts.SourceFile): void => {
    Object.assign(file, { externalModuleIndicator: true });
  };
  const options = { languageVersion: ts.ScriptTarget.ESNext, setExternalModuleIndicator };
  return ts.createSourceFile(fileName, text, options, true) as BoundFile;
}

export function visitAll(node: ts.Node, visit: (node: ts.Node) => void): void {
  visit(node);
  ts.forEachChild(node, (child) => visitAll(child, visit));
}

/** From 0. */
export const findLine = (node: ts.Node): number =>
  node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line;
