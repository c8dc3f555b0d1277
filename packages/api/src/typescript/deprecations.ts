import ts from "typescript";
import { nameExpression, nameType } from "./names.ts";
import type { Product } from "./product.ts";
import type { Remark } from "./remarks.ts";

const MAX_ADVICE = 200;

export function readNote(declaration: ts.Node): string | undefined {
  const holder = ts.isExportSpecifier(declaration) ? declaration.parent.parent : declaration;
  const tag = ts.getJSDocDeprecatedTag(declaration) ?? ts.getJSDocDeprecatedTag(holder);
  if (!tag) return undefined;
  const [paragraph = ""] = (ts.getTextOfJSDocComment(tag.comment) ?? "").trim().split(/\n\s*\n/);
  const note = paragraph.replace(/\{@link\w*\s+([^}]+)\}/g, "$1").replace(/\s+/g, " ");
  return note.length > MAX_ADVICE ? `${note.slice(0, MAX_ADVICE - 1)}…` : note;
}

/** The `@deprecated` note that every one of these declarations has, which may be empty. */
function readSharedNote(product: Product, declarations: ts.Node[]): string | undefined {
  const notes = declarations.map((one) => (product.declares(one) ? readNote(one) : undefined));
  return notes.includes(undefined) ? undefined : notes[0];
}

/** A name is deprecated where it is declared, or where it is exported under an old name. */
export function readDeprecation(product: Product, symbol: ts.Symbol): string | undefined {
  const note = readSharedNote(product, symbol.declarations ?? []);
  if (note !== undefined || !(symbol.flags & ts.SymbolFlags.Alias)) return note;
  if (!symbol.declarations?.length || !product.followAlias(symbol).declarations) return undefined;
  const next = product.checker.getImmediateAliasedSymbol(symbol);
  return next && next !== symbol ? readDeprecation(product, next) : undefined;
}

/** Arguments of unknown type fit any overload, so only their number can single one out. */
function readOverloadDeprecation(
  product: Product,
  callee: ts.Node,
  symbol: ts.Symbol,
): string | undefined {
  const call = callee.parent;
  if (!ts.isCallExpression(call) || call.expression !== callee) return undefined;
  const count = call.arguments.length;
  if (count === 0) return undefined;
  const overloads = product.checker
    .getTypeOfSymbol(product.followAlias(symbol))
    .getCallSignatures()
    .flatMap(({ declaration }) =>
      declaration && !ts.isJSDocSignature(declaration) ? [declaration] : [],
    );
  const fitting = overloads.filter(
    ({ parameters }) =>
      (count <= parameters.length || parameters.some((one) => one.dotDotDotToken)) &&
      parameters.slice(count).every((one) => one.questionToken || one.dotDotDotToken),
  );
  return overloads.length > 1 ? readSharedNote(product, fitting) : undefined;
}

/** A use of a name that the product marks `@deprecated`. */
export function checkDeprecation(
  product: Product,
  node: ts.Identifier,
  symbol: ts.Symbol,
): Remark[] {
  const { parent } = node;
  const access = ts.isPropertyAccessExpression(parent) && parent.name === node ? parent : undefined;
  const advice =
    readDeprecation(product, symbol) ?? readOverloadDeprecation(product, access ?? node, symbol);
  if (advice === undefined) return [];
  if (!access) {
    const local = symbol.declarations?.[0];
    if (!local || !ts.isImportSpecifier(local)) {
      const name = nameExpression(product, node);
      return [{ node, problem: "deprecated", kind: "export", name, advice }];
    }
    const { text: name } = local.propertyName ?? local.name;
    const { text: owner } = local.parent.parent.parent.moduleSpecifier as ts.StringLiteral;
    return [{ node, problem: "deprecated", kind: "export", name, owner, advice }];
  }
  const type = product.checker.getTypeAtLocation(access.expression);
  const owner = nameType(product, type, access.expression);
  return [{ node, problem: "deprecated", kind: "member", name: node.text, owner, advice }];
}
