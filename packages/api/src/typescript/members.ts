import ts from "typescript";
import { isDeclaredGeneric } from "./generics.ts";
import { checkExport } from "./imports.ts";
import { nameModule, nameType } from "./names.ts";
import type { Product } from "./product.ts";
import type { Remark } from "./remarks.ts";
import {
  extendsType,
  findNearest,
  hasName,
  isOwned,
  listNames,
  pickLoosest,
  readShape,
  splitUnion,
} from "./shapes.ts";

/** Other types that a value may have: the one before narrowing, and those of other overloads. */
function listOtherTypes(product: Product, node: ts.Node, depth = 0): ts.Type[] {
  const { checker } = product;
  if (depth > 4) return [];
  if (ts.isAwaitExpression(node)) {
    const types = listOtherTypes(product, node.expression, depth);
    return types.map((type) => checker.getAwaitedType(type) ?? type);
  }
  if (ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node)) {
    return listOtherTypes(product, node.expression, depth);
  }
  if (ts.isCallExpression(node)) {
    const signatures = checker.getTypeAtLocation(node.expression).getCallSignatures();
    return signatures.length > 1 ? signatures.map((one) => one.getReturnType()) : [];
  }
  const symbol = checker.getSymbolAtLocation(node);
  const declaration = symbol?.valueDeclaration;
  if (!symbol || !declaration) return [];
  const value = ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined;
  const earlier = value ? listOtherTypes(product, value, depth + 1) : [];
  return [checker.getTypeOfSymbol(symbol), ...earlier];
}

/** A value that is typed as a base class is often one of its subclasses. */
function isInSubtype(product: Product, owners: ts.Type[], name: string): boolean {
  return product
    .findSubtypesWith(name)
    .some((node) =>
      owners.some((one) => extendsType(product.checker.getTypeAtLocation(node), one)),
    );
}

/** A function has no members to invent, and `this` in an object is that object. */
function isNoOwner(holder: ts.Node, type: ts.Type): boolean {
  if (holder.kind !== ts.SyntaxKind.ThisKeyword)
    return splitUnion(type).some((one) => one.getProperties().length === 0);
  const method = ts.findAncestor(
    holder,
    (node) => ts.isFunctionLike(node) && !ts.isArrowFunction(node),
  );
  return !method || ts.isObjectLiteralElement(method) || ts.isPropertyAssignment(method.parent);
}

/** An abstract `Model<Columns = any>` stands for the user's subclass, with the user's names. */
function isUsersSubclass(type: ts.Type): boolean {
  const node = (type as ts.TypeReference).target?.symbol?.valueDeclaration;
  if (!node || !ts.isClassDeclaration(node)) return false;
  const takesAny = node.typeParameters?.some((one) => one.default?.getText() === "any");
  return !!takesAny && !!(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Abstract);
}

const isModule = (symbol: ts.Symbol | undefined): symbol is ts.Symbol =>
  symbol?.declarations?.some(ts.isSourceFile) === true;

function checkName(
  product: Product,
  node: ts.Identifier,
  holder: ts.Node,
  type: ts.Type,
): Remark[] {
  const name = node.text;
  const owners = splitUnion(type);
  if (name === "" || owners.length === 0 || hasName(product, type, name)) return [];
  if (!owners.every((one) => isOwned(product, one)) || isNoOwner(holder, type)) return [];
  const shape = pickLoosest(owners.map((one) => readShape(product, one)));
  if (shape === "open" || owners.some(isUsersSubclass)) return [];
  if (isModule(type.symbol)) {
    const owner = nameModule(product, type.symbol, holder);
    const remarks = checkExport(product, type.symbol, node, { name, owner });
    return remarks.map((remark) => ({ ...remark, owners, holder }));
  }
  if (listOtherTypes(product, holder).some((other) => hasName(product, other, name))) return [];
  if (isInSubtype(product, owners, name) || isDeclaredGeneric(product, holder)) return [];
  const owner = nameType(product, type, holder);
  const nearest = findNearest(name, listNames(product, owners));
  return [
    { node, problem: "unknown", kind: "member", name, owner, nearest, owners, shape, holder },
  ];
}

function checkTypeName(product: Product, holder: ts.Node, node: ts.Identifier): Remark[] {
  const left = product.checker.getSymbolAtLocation(holder);
  const module = left && product.followAlias(left);
  if (!module || !(module.flags & ts.SymbolFlags.Module) || !product.owns(module)) return [];
  const { text: name } = node;
  if (hasName(product, product.checker.getTypeOfSymbol(module), name)) return [];
  const owner = nameModule(product, module, holder);
  return checkExport(product, module, node, { name, owner }).map((one) => ({ ...one, holder }));
}

/** A name that is read from a value, a namespace or a destructuring, and that its type lacks. */
export function checkMember(product: Product, node: ts.Node): Remark[] {
  const { checker } = product;
  if (ts.isQualifiedName(node)) return checkTypeName(product, node.left, node.right);
  if (ts.isPropertyAccessExpression(node) && ts.isIdentifier(node.name)) {
    // `interface Mine extends kit.Options` names a type as a value is named.
    const whole = ts.findAncestor(node, (one) => !ts.isPropertyAccessExpression(one));
    if (whole && ts.isExpressionWithTypeArguments(whole) && ts.isPartOfTypeNode(whole)) {
      return checkTypeName(product, node.expression, node.name);
    }
    return checkName(product, node.name, node.expression, product.findType(node.expression));
  }
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    const name = node.propertyName ?? node.name;
    if (node.dotDotDotToken || !ts.isIdentifier(name)) return [];
    const { parent: declaration } = node.parent;
    const holder = declaration.initializer ?? declaration;
    return checkName(product, name, holder, checker.getTypeAtLocation(node.parent));
  }

  return [];
}
