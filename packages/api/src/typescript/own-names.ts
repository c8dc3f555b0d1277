import ts from "typescript";
import { findRoot, findSymbol, findVariable, type Origin } from "./origin.ts";
import type { Product } from "./product.ts";

// A name is the text's own where another mention of it gives it a meaning. Which call or hook does
// so is not asked, as every package has its own: any mention of the right form is enough.

export const isCalled = ({ parent }: ts.Node): boolean =>
  ts.isCallOrNewExpression(parent.parent) && parent.parent.expression === parent;

const isAugmenting = (node: ts.Node): boolean =>
  ts.findAncestor(node, ts.isModuleDeclaration) !== undefined;

/** `a.name = 1`, `a.name++`, `delete a.name`, and the tests `typeof a.name` and `a.name?.()`. */
function isWrittenOrProbed(access: ts.Node): boolean {
  const { parent } = access;
  if (ts.isBinaryExpression(parent)) {
    const { kind } = parent.operatorToken;
    const assigns = kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
    return assigns && parent.left === access;
  }
  if (ts.isCallExpression(parent)) return parent.expression === access && !!parent.questionDotToken;
  return (
    ts.isPostfixUnaryExpression(parent) ||
    ts.isDeleteExpression(parent) ||
    ts.isTypeOfExpression(parent)
  );
}

/** A key of the text's own choosing, as in `customLevels: { audit: 35 }` or `mixin({ shout })`. */
function isFreeKey({ checker }: Product, key: ts.Node, use: ts.Node, origin: Origin): boolean {
  const { parent: property } = key;
  if (!ts.isObjectLiteralExpression(property.parent)) return false;
  const name = use.getText();
  const value = ts.isPropertyAssignment(property) ? property.initializer : undefined;
  if (value === key || value?.getText().includes(`.${name}`)) return false;
  const declared = checker.getContextualType(property.parent)?.getNonNullableType();
  const model = declared?.getProperty(name)?.valueDeclaration;
  if (model && model !== property) return false;
  const mayBeFunction = !value || ts.isFunctionLike(value) || ts.isIdentifier(value);
  return origin.parts.has(property.parent) || mayBeFunction || !isCalled(use);
}

/** Whether a mention of a name may be what adds the member that `use` reads. */
export function definesMember(
  product: Product,
  mention: ts.Node,
  use: ts.Node,
  origin: Origin,
): boolean {
  const { parent } = mention;
  if (isAugmenting(mention)) return true;
  if (ts.isPropertyAccessExpression(parent)) {
    return parent.name === mention && isWrittenOrProbed(parent);
  }
  // A component that wraps a class takes over its statics.
  if (ts.isClassElement(parent) && ts.getCombinedModifierFlags(parent) & ts.ModifierFlags.Static) {
    return parent.name === mention;
  }
  if (ts.isObjectLiteralElement(parent) && parent.name === mention) {
    return isFreeKey(product, mention, use, origin);
  }
  return ts.isStringLiteralLike(mention) && !ts.isImportDeclaration(parent);
}

/** Whether a mention reads the option back from what a function is handed, as a hook does. */
export function readsOption(product: Product, mention: ts.Node, key: ts.Node): boolean {
  const { parent } = mention;
  if (isAugmenting(mention)) return true;
  if (ts.isBindingElement(parent)) {
    const isPassedOn = key.parent.getText().replace(/^\w+:\s*/, "") === parent.name.getText();
    return !isPassedOn && ts.findAncestor(parent, ts.isFunctionLike) !== undefined;
  }
  if (!ts.isPropertyAccessExpression(parent) || parent.name !== mention) return false;
  if (isCalled(mention) || ts.findAncestor(parent, (node) => node === key.parent)) return false;
  const root = findRoot(parent);
  const variable = ts.isIdentifier(root) ? findVariable(findSymbol(product, root)) : root;
  return ts.findAncestor(variable, ts.isFunctionLike) !== undefined;
}
