import ts from "typescript";
import { findSpecifier, hasExport } from "./imports.ts";
import { findPackage } from "./packages.ts";
import type { Product } from "./product.ts";
import type { Remark } from "./remarks.ts";

/** The path in `require("x")`, `await import("x")` or a member of either. */
export function findLoadedPath(node: ts.Node): string | undefined {
  if (ts.isCallExpression(node)) {
    const isRequire = node.expression.getText() === "__require";
    return findSpecifier((isRequire && node.typeArguments?.[0]) || node)?.text;
  }
  const isWrapper =
    ts.isAwaitExpression(node) ||
    ts.isParenthesizedExpression(node) ||
    ts.isPropertyAccessExpression(node);
  return isWrapper ? findLoadedPath(node.expression) : undefined;
}

export function findBoundPath(declaration: ts.Node): string | undefined {
  if (ts.isImportEqualsDeclaration(declaration)) {
    return findSpecifier(declaration.moduleReference)?.text;
  }
  const statement = ts.findAncestor(declaration, ts.isImportDeclaration);
  if (statement) return findSpecifier(statement)?.text;
  const variable = ts.isBindingElement(declaration)
    ? ts.walkUpBindingElementsAndPatterns(declaration)
    : declaration;
  const value = ts.isVariableDeclaration(variable) ? variable.initializer : undefined;
  return value && findLoadedPath(value);
}

/** The product's import path that an expression loads, or that a name was bound from. */
export function findProductPath(product: Product, node: ts.Node): string | undefined {
  const symbol = ts.isIdentifier(node) ? product.checker.getSymbolAtLocation(node) : undefined;
  const declaration = symbol?.declarations?.[0];
  const path = declaration ? findBoundPath(declaration) : findLoadedPath(node);
  return path && findPackage(product.packages, path) ? path : undefined;
}

/** The export behind `const { name } = require("x")`. */
export function findDestructured(product: Product, symbol: ts.Symbol): ts.Symbol | undefined {
  const element = symbol.valueDeclaration;
  if (!element || !ts.isBindingElement(element)) return undefined;
  const key = (element.propertyName ?? element.name).getText();
  return product.checker.getTypeAtLocation(element.parent).getProperty(key);
}

/** Snippets are read against a package's ES types, and its CommonJS build may have more names. */
export function isInCommonJs(product: Product, { node, name, problem }: Remark): boolean {
  if (problem !== "unknown") return false;
  const { parent } = node;
  const element = ts.isBindingElement(parent) ? parent.parent.parent : undefined;
  const holder = ts.isPropertyAccessExpression(parent) ? parent.expression : element?.initializer;
  const path = holder && findProductPath(product, holder);
  if (!path) return false;
  const { resolvedModule } = product.resolve(path, undefined, ts.ModuleKind.CommonJS);
  const file = resolvedModule && product.program.getSourceFile(resolvedModule.resolvedFileName);
  const module = file && product.checker.getSymbolAtLocation(file);
  if (!module || module === product.entries.get(path)) return false;
  // A named import is not the module, whatever the module exports.
  const local = product.checker.getSymbolAtLocation(holder)?.declarations?.[0];
  const isPart = local && (ts.isImportSpecifier(local) || ts.isBindingElement(local));
  return !isPart && hasExport(product, module, name);
}
