import ts from "typescript";
import { findPackage, listEntryPaths } from "./packages.ts";
import type { Product } from "./product.ts";
import type { Remark } from "./remarks.ts";
import { findNearest, hasName, isClosed, readDeclaredShape, splitUnion } from "./shapes.ts";

/** The path that a node imports, in any of the ways to import. */
export function findSpecifier(node: ts.Node): ts.StringLiteralLike | undefined {
  let path: ts.Node | undefined;
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) path = node.moduleSpecifier;
  else if (ts.isExternalModuleReference(node)) path = node.expression;
  else if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) {
    path = node.argument.literal;
  } else if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) {
    path = node.arguments[0];
  }
  return path && ts.isStringLiteralLike(path) ? path : undefined;
}

function checkPath(product: Product, node: ts.StringLiteralLike): Remark[] {
  const path = node.text;
  const target = findPackage(product.packages, path);
  const isAsset = /[?#!<>{}[\]*$\s…]|\.{3}|\/[^/]*\.(?![cm]?js$)[a-z]\w*$/.test(path);
  if (!target || isAsset || product.resolve(path).resolvedModule) return [];
  // A bundler adds the ending that a pattern in `exports` leaves to the importer.
  if ([".js", "/index.js"].some((end) => product.resolve(path + end).resolvedModule)) return [];
  const entries = listEntryPaths(target);
  // A pattern may lead to a stylesheet, or to a file that is generated later.
  const patterns = (target.subpaths ?? []).filter((subpath) => /.\/.+\/\*/.test(subpath));
  const folders = patterns.map((pattern) => target.name + pattern.slice(1, pattern.indexOf("*")));
  if (
    entries.includes(path) ||
    folders.some((one) => path.startsWith(one) && /css|style/.test(one))
  )
    return [];
  const tail = (one: string): string => one.slice(target.name.length + 1);
  const near = findNearest(tail(path), entries.map(tail));
  const nearest = near && `${target.name}/${near}`;
  return [{ node, problem: "unknown", kind: "path", name: path, nearest }];
}

/** A module's `default` or `export =`. CommonJS lets its members be imported by name. */
function findMainValue(product: Product, module: ts.Symbol): ts.Type | undefined {
  const { Default, ExportEquals } = ts.InternalSymbolName;
  const main = module.exports?.get(ExportEquals) ?? module.exports?.get(Default);
  return main && product.checker.getTypeOfSymbol(product.followAlias(main));
}

function listExports(product: Product, module: ts.Symbol): string[] {
  return product.checker.getExportsOfModule(module).map(({ name }) => name);
}

export function hasExport(product: Product, module: ts.Symbol, name: string): boolean {
  const main = findMainValue(product, module);
  return listExports(product, module).includes(name) || (!!main && hasName(product, main, name));
}

/** The product's import paths that export a name. */
function findExporters(product: Product, name: string): string[] {
  return [...product.entries]
    .filter(([, module]) => product.checker.tryGetMemberInModuleExports(name, module))
    .map(([path]) => path);
}

export function checkExport(
  product: Product,
  module: ts.Symbol,
  node: ts.Node,
  { name, owner }: { name: string; owner: string },
): Remark[] {
  if (hasExport(product, module, name) || readDeclaredShape(product, module) === "open") return [];
  const main = findMainValue(product, module);
  const assigned = module.exports?.has(ts.InternalSymbolName.ExportEquals);
  if (main && assigned && !splitUnion(main).every((part) => isClosed(product, part))) return [];
  const [elsewhere] = name === "default" ? [] : findExporters(product, name);
  const nearest = elsewhere
    ? `${name} from ${elsewhere}`
    : findNearest(name === "default" ? node.getText() : name, listExports(product, module));
  const kind = findPackage(product.packages, owner) ? "export" : "member";
  return [{ node, problem: "unknown", kind, name, owner, nearest }];
}

/** A CommonJS build gives a default import all its exports, so only a pure ES package lacks one. */
function lacksDefault(product: Product, path: string): boolean {
  return findPackage(product.packages, path)?.isEsmOnly === true;
}

function listImportedNames(node: ts.Node): ts.ModuleExportName[] {
  let list: ts.NamedImportBindings | ts.NamedExportBindings | undefined;
  if (ts.isImportDeclaration(node)) list = node.importClause?.namedBindings;
  if (ts.isExportDeclaration(node)) list = node.exportClause;
  const elements = list && "elements" in list ? list.elements : [];
  return elements.map((element) => element.propertyName ?? element.name);
}

/** The import paths and imported names that the product lacks. */
export function checkImport(product: Product, node: ts.Node): Remark[] {
  const specifier = findSpecifier(node);
  if (!specifier || !findPackage(product.packages, specifier.text)) return [];
  const module = product.checker.getSymbolAtLocation(specifier);
  if (!module) return checkPath(product, specifier);

  const owner = specifier.text;
  const wanted = listImportedNames(node)
    .filter(({ text }) => text !== "default")
    .map((one) => ({ at: one as ts.Node, name: one.text }));
  const main = ts.isImportDeclaration(node) ? node.importClause?.name : undefined;
  if (main && !findMainValue(product, module) && lacksDefault(product, owner)) {
    wanted.push({ at: main, name: "default" });
  }
  return wanted.flatMap(({ at, name }) => checkExport(product, module, at, { name, owner }));
}
