import ts from "typescript";
import { visitAll } from "./compiler.ts";
import type { Product } from "./product.ts";
import { isSameType, splitUnion } from "./shapes.ts";

/** What the product hands to a callback of one of these types. */
export function listHandedTypes({ checker }: Product, expected: ts.Type[]): ts.Type[] {
  const listCalls = (type: ts.Type): ts.Signature[] =>
    splitUnion(type).flatMap((one) => checker.getApparentType(one).getCallSignatures());
  return expected
    .flatMap(splitUnion)
    .flatMap((type) => (checker.isArrayType(type) ? (type.getNumberIndexType() ?? []) : type))
    .flatMap(listCalls)
    .flatMap(({ parameters }) => parameters.map((one) => checker.getTypeOfSymbol(one)))
    .flatMap((type) => splitUnion(checker.getBaseConstraintOfType(type) ?? type));
}

/** The types of what a callback returns. That of one written in place may have been set aside. */
function listResults({ checker }: Product, callback: ts.Node): ts.Type[] {
  if (!ts.isArrowFunction(callback) && !ts.isFunctionExpression(callback)) {
    const signatures = checker.getTypeAtLocation(callback).getCallSignatures();
    return signatures.map((one) => one.getReturnType());
  }
  const values: ts.Node[] = ts.isBlock(callback.body) ? [] : [callback.body];
  visitAll(callback.body, (node) => {
    if (!ts.isReturnStatement(node) || !node.expression) return;
    if (ts.findAncestor(node, ts.isFunctionLike) === callback) values.push(node.expression);
  });
  return values.map((value) => checker.getTypeAtLocation(value));
}

/** An interceptor such as `(reply) => reply.data` puts another type where its own was promised. */
export function findSwapped(product: Product, callback: ts.Node, expected: ts.Type[]): ts.Type[] {
  const settle = (types: ts.Type[]): ts.Type[] =>
    types.flatMap((type) => splitUnion(product.checker.getAwaitedType(type) ?? type));
  const calls = expected.flatMap(splitUnion).flatMap((type) => type.getCallSignatures());
  const promised = settle(calls.map((one) => one.getReturnType()));
  const passed = listHandedTypes(product, expected).filter((type) => promised.includes(type));
  const results = passed.length > 0 ? settle(listResults(product, callback)) : [];
  const isKept = (result: ts.Type): boolean =>
    !!(result.flags & ts.TypeFlags.Never) || passed.some((type) => isSameType(type, result));
  return results.every(isKept) ? [] : passed;
}
