import ts from "typescript";
import { findLoadedPath } from "./bindings.ts";
import { visitAll } from "./compiler.ts";
import { isNamedAfter } from "./names.ts";
import { findRoot, findSymbol, findVariable } from "./origin.ts";
import type { Product } from "./product.ts";
import { hasName } from "./shapes.ts";

// A block's undeclared `res` may be a handler's, and not the result that an earlier block left.

const findLastWord = (name: string): string | undefined =>
  /[A-Z]?[a-z\d]+$|[A-Z]+$/.exec(name)?.[0].toLowerCase();

/** Whether a value was set up for later use, as `store` is by `createStore()`. */
function isSetUp(product: Product, name: string, value: ts.Node, isOneProgram: boolean): boolean {
  if (findLoadedPath(value) || (isOneProgram && ts.isNewExpression(value))) return true;
  const call = ts.isAwaitExpression(value) ? value.expression : value;
  if (!ts.isCallOrNewExpression(call)) return false;
  const maker = call.expression.getText();
  if (findLastWord(maker) === findLastWord(name)) return true;
  // `express()` makes the application, and `got(url)` a request.
  const isMain = ts.isIdentifier(call.expression) && isNamedAfter(product, maker);
  return isMain && !hasName(product, product.findType(call), "then");
}

/** Whether its block also uses a variable in a way that its type allows. */
function isUsedAsTyped(product: Product, variable: ts.Identifier): boolean {
  const type = product.findType(variable).getNonNullableType();
  let fits = false;
  visitAll(variable.getSourceFile(), (node) => {
    const isUse = ts.isPropertyAccessExpression(node) || ts.isCallExpression(node);
    if (!isUse || !ts.isIdentifier(node.expression) || node.expression.text !== variable.text)
      return;
    fits ||= ts.isCallExpression(node)
      ? type.getCallSignatures().length > 0
      : hasName(product, type, node.name.text);
  });
  return fits;
}

/** Whether only a name ties `holder` to an earlier block's variable. `files[0]` is the prelude. */
export function mayBeNamesake(
  { product, files, isOneProgram }: { product: Product; files: ts.Node[]; isOneProgram: boolean },
  holder: ts.Node,
): boolean {
  const root = findRoot(holder);
  if (!ts.isIdentifier(root)) return false;
  const value = findVariable(findSymbol(product, root))?.initializer;
  if (!value || [root.getSourceFile(), files[0]].includes(value.getSourceFile())) return false;
  return !isSetUp(product, root.text, value, isOneProgram) && !isUsedAsTyped(product, root);
}
