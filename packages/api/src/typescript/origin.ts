import ts from "typescript";
import { findLoadedPath } from "./bindings.ts";
import { isInSnippet, type Product } from "./product.ts";

/** All that a value was made from, as far back as the text shows. */
export interface Origin {
  /** The variables, calls and literals that lead to it. */
  parts: Set<ts.Symbol | ts.Node>;
  /** Code that the text does not show hands it in, as it does a function's typed parameter. */
  isHandedIn: boolean;
}

/** The expression that a member is read from, a call is made on, or a wrapper holds. */
function findInner(node: ts.Node): ts.Node | undefined {
  const isLink =
    ts.isPropertyAccessExpression(node) ||
    ts.isElementAccessExpression(node) ||
    ts.isCallOrNewExpression(node) ||
    ts.isAwaitExpression(node) ||
    ts.isParenthesizedExpression(node) ||
    ts.isNonNullExpression(node) ||
    ts.isSpreadElement(node);
  return isLink && !isLoad(node) ? node.expression : undefined;
}

const isLoad = (node: ts.Node): boolean =>
  ts.isCallExpression(node) && findLoadedPath(node) !== undefined;

/** Where a chain starts: `app` in `app.use(one).get(path)`. */
export function findRoot(node: ts.Node): ts.Node {
  const inner = findInner(node);
  return inner ? findRoot(inner) : node;
}

export function findSymbol({ checker }: Product, node: ts.Node): ts.Symbol | undefined {
  const isShorthand = ts.isShorthandPropertyAssignment(node.parent);
  const symbol = isShorthand
    ? checker.getShorthandAssignmentValueSymbol(node.parent)
    : checker.getSymbolAtLocation(node);
  return symbol && checker.getExportSymbolOfSymbol(symbol);
}

/** The variable or parameter behind a name, also where it is destructured. */
export function findVariable(
  symbol: ts.Symbol | undefined,
): ts.VariableDeclaration | ts.ParameterDeclaration | undefined {
  const own = symbol?.valueDeclaration;
  if (!own || !isInSnippet(own)) return undefined;
  const node = ts.isBindingElement(own) ? ts.walkUpBindingElementsAndPatterns(own) : own;
  return ts.isVariableDeclaration(node) || ts.isParameter(node) ? node : undefined;
}

/** The call or tag that a callback is written in. */
function findTaker(callback: ts.Node): ts.Node | undefined {
  const taker = ts.findAncestor(callback.parent, (node) =>
    ts.isStatement(node) ? "quit" : ts.isCallOrNewExpression(node) || ts.isJsxAttributes(node),
  );
  return taker && ts.isJsxAttributes(taker) ? taker.parent.tagName : taker;
}

export function traceOrigin(product: Product, start: ts.Node): Origin {
  const origin: Origin = { parts: new Set(), isHandedIn: false };
  function follow(node: ts.Node | undefined): void {
    if (!node || origin.parts.has(node) || ts.isFunctionLike(node)) return;
    origin.parts.add(node);
    if (ts.isParameter(node)) {
      const taker = findTaker(node.parent);
      origin.isHandedIn ||= !taker;
      follow(taker);
    } else if (ts.isVariableDeclaration(node)) {
      const loop = node.parent.parent;
      follow(ts.isForOfStatement(loop) ? loop.expression : node.initializer);
    } else if (ts.isIdentifier(node)) {
      const symbol = findSymbol(product, node);
      if (symbol) origin.parts.add(symbol);
      follow(findVariable(symbol));
    } else if (node.kind === ts.SyntaxKind.ThisKeyword) origin.isHandedIn = true;
    else if (ts.isPropertyAccessExpression(node)) follow(node.expression);
    else if (ts.isPropertyAssignment(node)) follow(node.initializer);
    else if (!ts.isTypeNode(node)) ts.forEachChild(node, follow);
  }
  follow(start);
  return origin;
}
