import { closestName } from "@pickled/system/internal";
import ts from "typescript";
import type { MappedType } from "./compiler.ts";
import { isInSnippet, type Product } from "./product.ts";

const { TypeFlags, ObjectFlags } = ts;
const MAX_OWN_ADDITIONS = 50;
const LISTED_KEY = TypeFlags.StringLiteral | TypeFlags.Never;
const ABSENT = TypeFlags.Undefined | TypeFlags.Null | TypeFlags.Void;

const PRIMITIVE =
  TypeFlags.StringLike |
  TypeFlags.NumberLike |
  TypeFlags.BooleanLike |
  TypeFlags.BigIntLike |
  TypeFlags.ESSymbolLike |
  TypeFlags.Never;

export const isPrimitive = ({ flags }: ts.Type): boolean => (flags & PRIMITIVE) !== 0;

/** The members of a union, less `null` and `undefined`. */
export function splitUnion(type: ts.Type): ts.Type[] {
  return (type.isUnion() ? type.types : [type]).filter(({ flags }) => !(flags & ABSENT));
}

const readObjectFlags = (type: ts.Type): ts.ObjectFlags =>
  type.flags & TypeFlags.Object ? (type as ts.ObjectType).objectFlags : 0;

/** `export * from` a package that is not installed may bring any name. */
function hasKnownExports(product: Product, module: ts.Symbol, seen: Set<ts.Symbol>): boolean {
  if (seen.has(module)) return true;
  seen.add(module);
  const stars = module.exports?.get(ts.InternalSymbolName.ExportStar)?.declarations ?? [];
  return stars.filter(ts.isExportDeclaration).every(({ moduleSpecifier }) => {
    const target = moduleSpecifier && product.checker.getSymbolAtLocation(moduleSpecifier);
    return target !== undefined && hasKnownExports(product, target, seen);
  });
}

/** How sure it is that a type has no more names. An `extensible` one is for plug-ins to fill. */
export type Shape = "closed" | "extensible" | "open";

export const pickLoosest = (shapes: Shape[]): Shape =>
  (["open", "extensible"] as const).find((shape) => shapes.includes(shape)) ?? "closed";

/** A class, interface or module is open where a base is a type parameter or did not resolve. */
export function readDeclaredShape(
  product: Product,
  symbol: ts.Symbol | undefined,
  seen = new Set<ts.Symbol>(),
): Shape {
  if (!symbol || seen.has(symbol)) return "closed";
  if (!hasKnownExports(product, symbol, seen)) return "open";
  // Lodash declares its interface empty, and then fills it from a dozen files.
  const isSpreadOverFiles = (symbol.members?.size ?? 0) > MAX_OWN_ADDITIONS;
  const shapes = (symbol.declarations ?? []).flatMap((declaration): Shape[] => {
    // A type parameter's bound stands in for an argument that could not be inferred.
    if (
      isInSnippet(declaration) ||
      ts.isTypeParameterDeclaration(declaration.parent ?? declaration)
    )
      return ["open"];
    if (!ts.isInterfaceDeclaration(declaration) && !ts.isClassLike(declaration)) return [];
    const bases = declaration.heritageClauses?.find(
      ({ token }) => token === ts.SyntaxKind.ExtendsKeyword,
    )?.types;
    if (!bases) {
      const isInviting = declaration.members.length === 0 && !isSpreadOverFiles;
      return isInviting && product.declares(declaration) ? ["extensible"] : [];
    }
    return bases
      .map((node) => product.checker.getTypeAtLocation(node))
      .flatMap((base) => (base.isIntersection() ? base.types : [base]))
      .map((base) =>
        base.flags & TypeFlags.Object ? readDeclaredShape(product, base.symbol, seen) : "open",
      );
  });
  return pickLoosest(shapes);
}

function listContainers(product: Product, properties: ts.Symbol[]): Set<ts.Symbol | undefined> {
  const parents = properties.flatMap((one) => one.declarations ?? []).map(({ parent }) => parent);
  const names = [...new Set(parents)].map((parent) => (parent as ts.NamedDeclaration).name);
  return new Set(names.map((name) => name && product.checker.getSymbolAtLocation(name)));
}

/** A type is open too where its names may have come from the snippet's own generics. */
export function readShape(product: Product, type: ts.Type): Shape {
  const { checker } = product;
  if (type.isIntersection()) return pickLoosest(type.types.map((one) => readShape(product, one)));
  if (!(type.flags & TypeFlags.Object)) return "open";
  const indexes = checker.getIndexInfosOfType(type);
  if (indexes.some(({ keyType }) => !(keyType.flags & TypeFlags.NumberLike))) return "open";

  const properties = checker.getPropertiesOfType(type);
  if (!(readObjectFlags(type) & ObjectFlags.Mapped)) {
    const signatures = [...type.getCallSignatures(), ...type.getConstructSignatures()];
    const isEmpty = properties.length + signatures.length === 0;
    return isEmpty ? "open" : readDeclaredShape(product, type.symbol);
  }
  const { modifiersType: source, constraintType: keys } = type as MappedType;
  // The product's own `{ [level in Level]: Log }` or `Record<Level, Log>` spells out its names.
  const isSpeltOut = !source || source.flags & TypeFlags.Unknown;
  const isListed = keys && splitUnion(keys).every(({ flags }) => flags & LISTED_KEY);
  const isOwn = product.owns(type.symbol) || product.owns(keys?.aliasSymbol);
  if (isSpeltOut && isListed && isOwn) return "closed";
  if (!source || !keys || splitUnion(keys).some(({ flags }) => flags & TypeFlags.Instantiable)) {
    return "open";
  }
  return pickLoosest([
    ...splitUnion(source).map((part) => readShape(product, part)),
    ...[...listContainers(product, properties)].map((one) => readDeclaredShape(product, one)),
  ]);
}

export const isClosed = (product: Product, type: ts.Type): boolean =>
  readShape(product, type) === "closed";

/** Whether the product declared a type, or the type that `Partial` or `Omit` made it from. */
export function isOwned(product: Product, type: ts.Type): boolean {
  if (type.isIntersection()) return type.types.some((part) => isOwned(product, part));
  if (!(readObjectFlags(type) & ObjectFlags.Mapped)) return product.owns(type.symbol);
  return product.checker.getPropertiesOfType(type).some((one) => product.owns(one));
}

/** Whether two types, or parts of them, have one declaration. Their type arguments may differ. */
export function isSameType(one: ts.Type, other: ts.Type): boolean {
  const listSymbols = (type: ts.Type): ts.Symbol[] =>
    (type.isIntersection() ? type.types : [type]).flatMap(({ symbol }) => symbol ?? []);
  return listSymbols(one).some((symbol) => listSymbols(other).includes(symbol));
}

/** Whether a type is a class or interface, or one that extends it. */
export function extendsType(type: ts.Type, base: ts.Type, depth = 0): boolean {
  if (type.symbol !== undefined && type.symbol === base.symbol) return true;
  const target = (type as ts.TypeReference).target ?? type;
  const parents = depth < 16 && target.isClassOrInterface() ? target.getBaseTypes() : undefined;
  return (parents ?? []).some((parent) => extendsType(parent, base, depth + 1));
}

export function hasName(product: Product, type: ts.Type, name: string): boolean {
  const { checker } = product;
  return splitUnion(type).some(
    (part) => checker.getPropertyOfType(checker.getApparentType(part), name) !== undefined,
  );
}

/** The public names of these types, to pick the nearest from. */
export function listNames(product: Product, types: ts.Type[]): string[] {
  const hidden = ts.ModifierFlags.NonPublicAccessibilityModifier;
  return types
    .flatMap((type) => product.checker.getPropertiesOfType(type))
    .filter(({ valueDeclaration: node }) => !node || !(ts.getCombinedModifierFlags(node) & hidden))
    .map(({ name }) => name)
    .filter((name) => !/^(#|__)/.test(name));
}

/** A real name that `name` is a slip for, or else the start or the end of. */
export function findNearest(name: string, names: string[]): string | undefined {
  const wanted = name.toLowerCase();
  const holds = (long: string, short: string): boolean =>
    long.startsWith(short) || (short.length > 3 && long.endsWith(short));
  const [related] = names
    .filter(
      (one) =>
        holds(one.toLowerCase(), wanted) || (one.length > 3 && holds(wanted, one.toLowerCase())),
    )
    .sort((a, b) => Math.abs(a.length - name.length) - Math.abs(b.length - name.length));
  return (name.length > 4 ? closestName(name, names) : undefined) ?? related;
}
