import ts from "typescript";
import { findExpectedType } from "./compiler.ts";
import { checkExport } from "./imports.ts";
import { nameModule, nameType } from "./names.ts";
import type { Product } from "./product.ts";
import type { Remark } from "./remarks.ts";
import { findNearest, hasName, isClosed, isOwned, listNames, splitUnion } from "./shapes.ts";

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

function extendsAny(product: Product, type: ts.Type, bases: Set<ts.Symbol>, depth = 0): boolean {
  if (bases.has(type.symbol)) return true;
  const target = (type as ts.TypeReference).target ?? type;
  const parents = depth < 16 && target.isClassOrInterface() ? target.getBaseTypes() : undefined;
  return (parents ?? []).some((parent) => extendsAny(product, parent, bases, depth + 1));
}

/** A value that is typed as a base class is often one of its subclasses. */
function isInSubtype(product: Product, owners: ts.Type[], name: string): boolean {
  const bases = new Set(owners.map(({ symbol }) => symbol).filter(Boolean));
  return product
    .findSubtypesWith(name)
    .some((node) => extendsAny(product, product.checker.getTypeAtLocation(node), bases));
}

/** A property or a parameter that is declared as `T` is the user's, whatever `T` defaulted to. */
function isDeclaredGeneric(product: Product, holder: ts.Node): boolean {
  const { checker } = product;
  let declaration = checker.getSymbolAtLocation(holder)?.valueDeclaration;
  if (declaration && ts.isBindingElement(declaration)) {
    const key = (declaration.propertyName ?? declaration.name).getText();
    declaration = checker.getTypeAtLocation(declaration.parent).getProperty(key)?.valueDeclaration;
  }
  if (declaration && ts.isParameter(declaration) && !declaration.type) {
    const { parent: callback } = declaration;
    const expected = findExpectedType(checker, callback);
    const choices = expected ? splitUnion(expected) : [];
    const model = choices.flatMap((one) => one.getCallSignatures())[0]?.declaration;
    // Where the callback is its own model, a type parameter was inferred from it.
    if (model === callback) return true;
    const index = callback.parameters.indexOf(declaration);
    declaration = product.declares(model) ? model?.parameters[index] : undefined;
  }
  const node = (declaration as ts.PropertySignature | undefined)?.type;
  const type = node && checker.getTypeFromTypeNode(node);
  return type !== undefined && splitUnion(type).some((part) => part.isTypeParameter());
}

/** In `create(persist(store))`, the middleware decides which members the result has. */
function isMadeWithMiddleware({ checker }: Product, holder: ts.Node): boolean {
  const declaration = checker.getSymbolAtLocation(holder)?.valueDeclaration;
  const value = declaration && ts.isVariableDeclaration(declaration) && declaration.initializer;
  if (!value || !ts.isCallExpression(value)) return false;
  const makers = checker.getTypeAtLocation(value.expression).getCallSignatures();
  if (!makers.some(({ typeParameters }) => typeParameters)) return false;
  return value.arguments.filter(ts.isCallExpression).some((argument) => {
    const type = checker.getTypeAtLocation(argument);
    return type.flags & ts.TypeFlags.Any || type.getCallSignatures().length > 0;
  });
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
  if (!owners.every((one) => isOwned(product, one) && isClosed(product, one))) return [];
  if (isModule(type.symbol)) {
    const owner = nameModule(product, type.symbol, holder);
    return checkExport(product, type.symbol, node, { name, owner });
  }
  if (listOtherTypes(product, holder).some((other) => hasName(product, other, name))) return [];
  if (isInSubtype(product, owners, name) || isDeclaredGeneric(product, holder)) return [];
  if (isMadeWithMiddleware(product, holder)) return [];
  const owner = nameType(product, type, holder);
  const nearest = findNearest(name, listNames(product, owners));
  return [{ node, problem: "unknown", kind: "member", name, owner, nearest, owners }];
}

/** A name that is read from a value, a namespace or a destructuring, and that its type lacks. */
export function checkMember(product: Product, node: ts.Node): Remark[] {
  const { checker } = product;
  if (ts.isPropertyAccessExpression(node) && ts.isIdentifier(node.name)) {
    const type = checker.getTypeAtLocation(node.expression);
    return checkName(product, node.name, node.expression, type);
  }
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
    const name = node.propertyName ?? node.name;
    if (node.dotDotDotToken || !ts.isIdentifier(name)) return [];
    const { parent: declaration } = node.parent;
    const holder = declaration.initializer ?? declaration;
    return checkName(product, name, holder, checker.getTypeAtLocation(node.parent));
  }
  if (ts.isQualifiedName(node)) {
    const left = checker.getSymbolAtLocation(node.left);
    const module = left && product.followAlias(left);
    if (!isModule(module) || !product.owns(module)) return [];
    const owner = nameModule(product, module, node.left);
    return checkExport(product, module, node.right, { name: node.right.text, owner });
  }
  return [];
}
