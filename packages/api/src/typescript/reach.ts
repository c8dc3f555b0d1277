import ts from "typescript";
import type { Origin } from "./origin.ts";
import { isCalled } from "./own-names.ts";
import type { Product } from "./product.ts";
import type { Remark } from "./remarks.ts";
import { extendsType, isSameType, splitUnion } from "./shapes.ts";
import type { Touch } from "./unseen.ts";

const listParts = (types: ts.Type[]): ts.Type[] =>
  types.flatMap((type) => (type.isIntersection() ? type.types : [type]));

/** A plug-in declares what it adds by merging into interfaces. A class is its author's alone. */
export const hasClass = (types: ts.Type[]): boolean =>
  listParts(types).some(({ symbol }) => symbol?.flags & ts.SymbolFlags.Class);

const isHanded = ({ types }: Touch, owners: ts.Type[]): boolean =>
  listParts(owners).some((one) =>
    types.some((type) => isSameType(type, one) || extendsType(type, one)),
  );

/** Statements of one function run in order, so a later one cannot have added the name. */
function comesTooLate({ node }: Touch, use: ts.Node): boolean {
  const findScope = (one: ts.Node): ts.Node =>
    ts.findAncestor(one, ts.isFunctionLike) ?? one.getSourceFile();
  return use.end <= node.pos && findScope(use) === findScope(node);
}

/** Whether the unseen code at a touch can have added the name that a remark misses. */
export function reaches(product: Product, touch: Touch, remark: Remark, origin: Origin): boolean {
  const { node, owners = [], holder } = remark;
  const { roots, isDeep } = touch;
  if (!roots && isDeep) return true;
  if (comesTooLate(touch, node)) return false;
  const isMadeFrom = !roots || origin.isHandedIn || roots.some((root) => origin.parts.has(root));
  if (!isMadeFrom && touch.node.getSourceFile() !== node.getSourceFile()) return false;
  if (isHanded(touch, owners)) return true;
  if (hasClass(owners)) return false;
  if (!holder || !ts.isPropertyAccessExpression(holder)) return isDeep && isMadeFrom;
  // Data is tacked on to a part of what was handed over, as in `socket.handshake.session`.
  const whole = splitUnion(product.checker.getTypeAtLocation(holder.expression));
  return !isCalled(node) && ((isDeep && isMadeFrom) || isHanded(touch, whole));
}
