import ts from "typescript";
import { findProductPath } from "./bindings.ts";
import { readDeprecation } from "./deprecations.ts";
import { nameExpression, nameType } from "./names.ts";
import { isInSnippet, type Product } from "./product.ts";
import type { Remark } from "./remarks.ts";
import {
  findNearest,
  isOwned,
  isPrimitive,
  listNames,
  pickLoosest,
  readShape,
  splitUnion,
} from "./shapes.ts";

// Keys are held to every overload as it is declared, not to the one that the compiler picked:
// in a snippet half the arguments are unknown, so its pick and its inferred generics mean little.

const { TypeFlags } = ts;
const SETTINGS = /(Options|Opts|Config|Configuration|Settings|Props)$/;
/** What runtimes and frameworks add to the options of `fetch`. */
const FETCH_EXTRAS = new Set(["next", "cf", "dispatcher", "agent", "duplex", "tls", "proxy"]);
const JSX_OWN = new Set(["key", "ref", "children"]);

/** `T extends Options` captures the user's options; any other `T` is the user's own data. */
function expandType(type: ts.Type): ts.Type[] {
  const bound = type.isTypeParameter() ? type.getConstraint() : undefined;
  const isSettings = bound && SETTINGS.test((bound.aliasSymbol ?? bound.symbol)?.name ?? "");
  return splitUnion(isSettings ? bound : type).filter((one) => !isPrimitive(one));
}

function checkKey(
  product: Product,
  key: ts.Identifier | ts.StringLiteral,
  value: ts.Node | undefined,
  types: ts.Type[],
  owner: string,
): Remark[] {
  const { checker } = product;
  const name = key.text;
  const found = types.flatMap((type) => checker.getPropertyOfType(type, name) ?? []);
  const shape = pickLoosest(types.map((type) => readShape(product, type)));
  if (found.length === 0) {
    const owners = types.filter((type) => isOwned(product, type));
    if (shape === "open" || owners.length === 0) return [];
    if (FETCH_EXTRAS.has(name) && types.some((type) => type.getProperty("keepalive"))) return [];
    const nearest = findNearest(name, listNames(product, owners));
    return [{ node: key, problem: "unknown", kind: "option", name, owner, nearest, owners, shape }];
  }
  if (shape === "open" && found.length < types.length) return [];
  const notes = found.map((symbol) => readDeprecation(product, symbol));
  const inner = found.map((symbol) => checker.getTypeOfSymbol(symbol));
  const remarks = value ? checkValue(product, value, inner, `${owner}.${name}`) : [];
  if (notes.includes(undefined)) return remarks;
  const advice = notes[0];
  return [{ node: key, problem: "deprecated", kind: "option", name, owner, advice }, ...remarks];
}

/** The literal behind a constant that exists only to be passed here. */
function findSoleLiteral(product: Product, node: ts.Identifier): ts.Node | undefined {
  const declaration = product.checker.getSymbolAtLocation(node)?.valueDeclaration;
  const file = node.getSourceFile();
  if (!declaration || !ts.isVariableDeclaration(declaration) || declaration.type) return undefined;
  const mentions = file.text.split(/[^\w$]+/).filter((word) => word === node.text).length;
  return declaration.getSourceFile() === file && mentions === 2 && declaration.end < node.pos
    ? declaration.initializer
    : undefined;
}

function checkValue(product: Product, node: ts.Node, declared: ts.Type[], owner: string): Remark[] {
  const { checker } = product;
  if (ts.isIdentifier(node) || ts.isJsxExpression(node)) {
    const inner = ts.isIdentifier(node) ? findSoleLiteral(product, node) : node.expression;
    return inner ? checkValue(product, inner, declared, owner) : [];
  }
  if (ts.isArrayLiteralExpression(node)) {
    const types = declared.flatMap(expandType);
    if (!types.every(({ flags }) => flags & TypeFlags.Object)) return [];
    const items = types.flatMap((type) => type.getNumberIndexType() ?? []);
    return node.elements.flatMap((element) => checkValue(product, element, items, owner));
  }
  if (!ts.isObjectLiteralExpression(node) && !ts.isJsxAttributes(node)) return [];

  const types = declared
    .flatMap(expandType)
    .filter((type) => !checker.isArrayType(type) && type.getCallSignatures().length === 0);
  return [...node.properties].flatMap((property) => {
    const { name } = property;
    if (!name || (!ts.isIdentifier(name) && !ts.isStringLiteral(name))) return [];
    if (ts.isJsxAttribute(property) && (JSX_OWN.has(name.text) || name.text.includes("-"))) {
      return [];
    }
    if (name.text.startsWith("--")) return [];
    const value = "initializer" in property ? property.initializer : undefined;
    return checkKey(product, name, value, types, owner);
  });
}

function findParameterType(product: Product, signature: ts.Signature, index: number): ts.Type[] {
  const last = signature.parameters.at(-1);
  const declaration = last?.valueDeclaration;
  const hasRest = declaration && ts.isParameter(declaration) && declaration.dotDotDotToken;
  if (!last || !hasRest || index < signature.parameters.length - 1) {
    const parameter = signature.parameters[index];
    return parameter ? [product.checker.getTypeOfSymbol(parameter)] : [];
  }
  return splitUnion(product.checker.getTypeOfSymbol(last)).map(
    (list) => (list.flags & TypeFlags.Object && list.getNumberIndexType()) || list,
  );
}

const mayHoldKeys = (product: Product, node: ts.Node): boolean =>
  ts.isObjectLiteralExpression(node) ||
  ts.isArrayLiteralExpression(node) ||
  ts.isJsxAttributes(node) ||
  (ts.isIdentifier(node) && findSoleLiteral(product, node) !== undefined);

/** What any overload of a function takes in one place. */
export function listParameterTypes(product: Product, callee: ts.Node, index: number): ts.Type[] {
  return splitUnion(product.findType(callee))
    .flatMap((type) => [...type.getCallSignatures(), ...type.getConstructSignatures()])
    .flatMap((signature) => findParameterType(product, signature, index));
}

function checkArguments(product: Product, callee: ts.Node, values: readonly ts.Node[]): Remark[] {
  const spread = values.findIndex(ts.isSpreadElement);
  return values.slice(0, spread < 0 ? undefined : spread).flatMap((value, index) => {
    if (!mayHoldKeys(product, value)) return [];
    const types = listParameterTypes(product, callee, index);
    if (types.length === 0) return [];
    const remarks = checkValue(product, value, types, nameExpression(product, callee));
    return remarks.map((remark) => ({ ...remark, holder: callee.parent }));
  });
}

/** The keys that are handed to the product, in a call, a JSX tag or a typed constant. */
export function checkOptions(product: Product, node: ts.Node): Remark[] {
  if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
    return checkArguments(product, node.expression, node.arguments ?? []);
  }
  if (ts.isJsxOpeningLikeElement(node) && !/^[a-z][^.]*$/.test(node.tagName.getText())) {
    // One that the snippet made, with `forwardRef` or the like, has props of its own.
    const made = product.checker.getSymbolAtLocation(node.tagName)?.valueDeclaration;
    const isOwn = made && ts.isVariableDeclaration(made) && isInSnippet(made);
    if (isOwn && !findProductPath(product, node.tagName)) return [];
    return checkArguments(product, node.tagName, [node.attributes]);
  }
  if (!ts.isVariableDeclaration(node) && !ts.isSatisfiesExpression(node)) return [];
  const value = ts.isVariableDeclaration(node) ? node.initializer : node.expression;
  if (!value || !node.type) return [];
  const type = product.checker.getTypeFromTypeNode(node.type);
  const remarks = checkValue(product, value, [type], nameType(product, type, node));
  return remarks.map((remark) => ({ ...remark, holder: value }));
}
