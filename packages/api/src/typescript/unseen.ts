import { isBuiltin } from "node:module";
import ts from "typescript";
import { findBoundPath, findLoadedPath, findProductPath } from "./bindings.ts";
import { findSwapped, listHandedTypes } from "./callbacks.ts";
import { visitAll } from "./compiler.ts";
import { findSpecifier } from "./imports.ts";
import { isNamedAfter } from "./names.ts";
import { listParameterTypes } from "./options.ts";
import { findRoot, findSymbol, findVariable } from "./origin.ts";
import { findPackage } from "./packages.ts";
import type { Product } from "./product.ts";
import { isOwned, isPrimitive, isSameType, splitUnion } from "./shapes.ts";

/** A place where code that the text does not show gets hold of the product, and may add to it. */
export interface Touch {
  node: ts.Node;
  /** What it reaches is made from one of these. With none, it reaches the whole product. */
  roots?: (ts.Symbol | ts.Node)[];
  /** The types that it is handed. */
  types: ts.Type[];
  /** It is handed the root itself, as a plug-in is, and so may change all that the root makes. */
  isDeep: boolean;
}

/** Imports that are known to leave other packages alone. */
const INERT = /^(?:dotenv|reflect-metadata|server-only)\b|\.(?![cm]?[jt]sx?$)(?:\w*ss|json|svg)$/;
const REFLECTION = /^(?:Object|Reflect)\.(?:assign|define|set)/;

export const isForeign = (product: Product, path: string | undefined): path is string =>
  path !== undefined &&
  !findPackage(product.packages, path) &&
  !isBuiltin(path) &&
  !INERT.test(path);

/** Where unseen code comes from: its import path, or "" for a name that is never declared. */
function findUnseen(product: Product, node: ts.Node, depth = 0): string | undefined {
  const root = findRoot(node);
  const symbol = ts.isIdentifier(root) ? findSymbol(product, root) : undefined;
  if (ts.isIdentifier(root) && !symbol) return "";
  const declaration = symbol?.declarations?.[0];
  const path = declaration ? findBoundPath(declaration) : findLoadedPath(root);
  if (path !== undefined) return isForeign(product, path) ? path : undefined;
  const value = findVariable(symbol)?.initializer;
  return value && depth < 8 ? findUnseen(product, value, depth + 1) : undefined;
}

const touchAll = (node: ts.Node): Touch => ({ node, types: [], isDeep: true });

function touch(product: Product, node: ts.Node, at: ts.Node, reach: Omit<Touch, "node">): Touch {
  const root = findRoot(at);
  const symbol = ts.isIdentifier(root) ? findSymbol(product, root) : undefined;
  const isImported = findProductPath(product, root) !== undefined;
  // `axios.interceptors` belongs to the module, and `axios.create()` to whoever made it.
  const isShared = isImported && !at.getText().replace(root.getText(), "").includes("(");
  if (isShared && !ts.isNewExpression(at)) {
    return reach.isDeep ? touchAll(node) : { node, ...reach };
  }
  return { node, ...reach, roots: [node, at, ...(symbol && !isImported ? [symbol] : [])] };
}

/** `plugIn(app)`, `jest.mock("axios")` and `retryAxios.attach()`. */
function listHandedOut(product: Product, call: ts.CallExpression, path: string): Touch[] {
  if (call.arguments.length === 0) return isNamedAfter(product, path) ? [touchAll(call)] : [];
  return call.arguments.flatMap((value): Touch[] => {
    if (ts.isStringLiteral(value)) {
      return findPackage(product.packages, value.text) && /mock/i.test(call.expression.getText())
        ? [touchAll(call)]
        : [];
    }
    // An undeclared function is mostly the product's own, as in `app.use(cache({}))`.
    if (ts.isFunctionLike(value) || (path === "" && ts.isCallExpression(value))) return [];
    const types = splitUnion(product.checker.getTypeAtLocation(value));
    if (!types.some((type) => isOwned(product, type) && type.getProperties().length > 0)) return [];
    // Whoever holds a factory, such as Cheerio's `$`, holds the prototype of what it makes.
    const made = types
      .flatMap((type) => type.getCallSignatures())
      .map((one) => one.getReturnType());
    return [touch(product, call, value, { types: [...types, ...made], isDeep: true })];
  });
}

/** An argument, and the values in it where it is a literal. */
function listValues(node: ts.Node): ts.Node[] {
  if (ts.isArrayLiteralExpression(node)) return node.elements.flatMap(listValues);
  if (ts.isObjectLiteralExpression(node)) return node.properties.flatMap(listValues);
  if (ts.isPropertyAssignment(node)) return listValues(node.initializer);
  return [ts.isShorthandPropertyAssignment(node) ? node.name : node];
}

/** `app.use(middleware)`, `app.register(plugIn)` and `new Editor({ plugins: [one] })`. */
function listHandedIn(product: Product, call: ts.CallExpression | ts.NewExpression): Touch[] {
  const { checker } = product;
  const callee = call.expression;
  const isMethod = ts.isPropertyAccessExpression(callee) && ts.isCallExpression(call);
  const isStatement = ts.isExpressionStatement(
    ts.isAwaitExpression(call.parent) ? call.parent.parent : call.parent,
  );
  const receiver = isMethod ? callee.expression : call;
  const isOwn = (): boolean => {
    const symbol = findSymbol(product, callee);
    return (
      product.owns(symbol && product.followAlias(symbol)) || !!findProductPath(product, callee)
    );
  };
  return [...(call.arguments ?? [])].flatMap((argument, index) =>
    listValues(argument).flatMap((value): Touch[] => {
      const path = findUnseen(product, value);
      const isCallback = value === argument && (ts.isFunctionLike(value) || ts.isIdentifier(value));
      if ((path === undefined && !isCallback) || !isOwn()) return [];
      const expected =
        value === argument
          ? listParameterTypes(product, callee, index)
          : [checker.getContextualType(value as ts.Expression) ?? []].flat();
      if (path === undefined) {
        const types = findSwapped(product, value, expected);
        return types.length > 0 ? [touch(product, call, receiver, { types, isDeep: false })] : [];
      }
      const types = listHandedTypes(product, expected).filter((type) => isOwned(product, type));
      const own = checker.getTypeAtLocation(receiver);
      const isPlugIn =
        types.some((type) => isSameType(type, own)) ||
        expected.some((type) => /plug-?in/i.test(checker.typeToString(type))) ||
        // Nothing is said of what it gets, and the call is made only for its effect.
        (types.length === 0 &&
          path !== "" &&
          value === argument &&
          isStatement &&
          !expected.flatMap(splitUnion).every(isPrimitive));
      if (!isPlugIn && types.length === 0) return [];
      const at = isMethod || !isStatement ? receiver : callee;
      const reach = { types: isPlugIn ? [own, ...types] : types, isDeep: isPlugIn };
      return [touch(product, call, at, reach)];
    }),
  );
}

function listTouchesAt(product: Product, node: ts.Node): Touch[] {
  const isForEffect = ts.isImportDeclaration(node)
    ? !node.importClause
    : ts.isExpressionStatement(node) && findRoot(node.expression) === node.expression;
  if (isForEffect) {
    const path = ts.isExpressionStatement(node)
      ? findLoadedPath(node.expression)
      : findSpecifier(node)?.text;
    return isForeign(product, path) ? [touchAll(node)] : [];
  }
  // `interface Request extends Mine {}` adds names that stand elsewhere.
  if (ts.isHeritageClause(node) && ts.findAncestor(node, ts.isModuleDeclaration)) {
    return [touchAll(node)];
  }
  if (!ts.isCallOrNewExpression(node) || findRoot(node) === node) return [];
  const path = findUnseen(product, node.expression);
  if (ts.isNewExpression(node)) return path === undefined ? listHandedIn(product, node) : [];
  if (path !== undefined) return listHandedOut(product, node, path);
  if (!REFLECTION.test(node.expression.getText())) return listHandedIn(product, node);
  return listHandedOut(product, node, "").map((one) => ({ ...one, isDeep: !one.roots }));
}

export function listTouches(product: Product, files: ts.SourceFile[]): Touch[] {
  const touches: Touch[] = [];
  for (const file of files) visitAll(file, (node) => touches.push(...listTouchesAt(product, node)));
  return touches;
}
