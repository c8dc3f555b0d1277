import ts from "typescript";
import { findExpectedType, type MappedType } from "./compiler.ts";
import type { Origin } from "./origin.ts";
import type { Product } from "./product.ts";
import type { Remark } from "./remarks.ts";
import { splitUnion } from "./shapes.ts";

// What the compiler infers in a snippet is a guess, so an owner's names must not hang on it.

/** A property or a parameter that is declared as `T` is the user's, whatever `T` defaulted to. */
export function isDeclaredGeneric(product: Product, holder: ts.Node): boolean {
  const { checker } = product;
  let declaration: ts.Declaration | undefined = ts.isParameter(holder)
    ? holder
    : checker.getSymbolAtLocation(holder)?.valueDeclaration;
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

const isMapped = (type: ts.Type): type is MappedType =>
  !!(type.flags & ts.TypeFlags.Object && (type as MappedType).objectFlags & ts.ObjectFlags.Mapped);

/** Whether a type has the same members whatever its type parameters turn out to be. */
function hasFixedNames(type: ts.Type): boolean {
  if (type.isUnionOrIntersection()) return type.types.every(hasFixedNames);
  if (!isMapped(type)) return !(type.flags & ts.TypeFlags.Instantiable);
  type.getProperties();
  return type.constraintType !== undefined && hasFixedNames(type.constraintType);
}

/** The arguments that decide which members a call's result has. */
function listDecidingArguments({ checker }: Product, call: ts.CallExpression): ts.Expression[] {
  const declaration = checker.getResolvedSignature(call)?.declaration;
  if (!declaration || ts.isJSDocSignature(declaration) || !declaration.type) return [];
  if (hasFixedNames(checker.getTypeFromTypeNode(declaration.type))) return [];
  const { typeParameters, parameters } = declaration;
  return call.arguments.filter((_, index) => {
    const words = (parameters[index] ?? parameters.at(-1))?.getText().split(/\W+/);
    return typeParameters?.some(({ name }) => words?.includes(name.text));
  });
}

/** In `pino(settings)` and `create(persist(store))`, the members come from what is not known. */
export function hangsOnUnknown(product: Product, { owners = [] }: Remark, origin: Origin): boolean {
  const { checker } = product;
  if (!owners.some((type) => type.isIntersection() || isMapped(type))) return false;
  function isUnknown(node: ts.Node): boolean {
    if (!origin.parts.has(node)) return false;
    const type = ts.isExpression(node) ? checker.getTypeAtLocation(node) : undefined;
    if (type && type.flags & ts.TypeFlags.Any) return true;
    if (ts.isCallExpression(node)) return !!type?.getCallSignatures().length;
    return ts.forEachChild(node, isUnknown) === true;
  }
  return [...origin.parts].some(
    (part) =>
      "kind" in part &&
      ts.isCallExpression(part) &&
      listDecidingArguments(product, part).some(isUnknown),
  );
}
