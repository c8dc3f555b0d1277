import ts from "typescript";
import type { Product } from "./product.ts";

// An owner is named in the product's words, not the snippet's, so that one invention has one name.

/** The last name in an expression, by which the product declares it: `json` for `c.req.json()`. */
export function nameExpression(product: Product, node: ts.Node): string {
  if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isAwaitExpression(node)) {
    return nameExpression(product, node.expression);
  }
  const found = product.checker.getSymbolAtLocation(node);
  // What is taken apart from `require(…)` is no alias, but its type leads to the product.
  const isTakenApart = found?.valueDeclaration && ts.isBindingElement(found.valueDeclaration);
  const symbol = isTakenApart
    ? product.checker.getTypeAtLocation(node).getSymbol()
    : found && product.followAlias(found);
  const declared = ts.getNameOfDeclaration(symbol?.declarations?.[0]);
  return product.owns(symbol) && declared && ts.isIdentifier(declared)
    ? declared.text
    : (product.packages[0]?.name ?? "");
}

export function nameModule(product: Product, module: ts.Symbol, holder: ts.Node): string {
  const entry = [...product.entries].find(([, symbol]) => symbol === module);
  const local = product.checker.getSymbolAtLocation(holder)?.declarations?.[0];
  if (local && ts.isImportSpecifier(local)) return (local.propertyName ?? local.name).text;
  if (ts.isPropertyAccessExpression(holder)) return holder.name.text;
  if (ts.isQualifiedName(holder)) return holder.right.text;
  return entry?.[0] ?? product.packages[0]?.name ?? "";
}

export function nameType(product: Product, type: ts.Type, holder: ts.Node): string {
  const whole = type.getNonNullableType();
  // `DateTime<true> | DateTime<false>` is one type to a reader.
  const symbols = new Set((whole.isUnion() ? whole.types : [whole]).map(({ symbol }) => symbol));
  const declared = [
    ...(symbols.size === 1 && whole.isUnion() ? symbols : []),
    whole.aliasSymbol,
    whole.symbol,
  ]
    .filter((one) => product.owns(one))
    .map((one) => ts.getNameOfDeclaration(one?.declarations?.[0]))
    .find((name) => name && ts.isIdentifier(name));
  // An `@types` package may call its main value `e`, which tells a reader nothing.
  if (declared?.getText().length === 1) return product.packages[0]?.name ?? "";
  return declared?.getText() ?? nameExpression(product, holder);
}

export const splitWords = (name: string): string[] =>
  name
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);

/** Whether a package's name holds all of the product's, as `@fastify/cookie` does. */
export function isNamedAfter(product: Product, path: string): boolean {
  const words = splitWords(path);
  return product.packages.some(({ name }) => splitWords(name).every((one) => words.includes(one)));
}
