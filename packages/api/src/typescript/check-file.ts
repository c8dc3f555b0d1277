import ts from "typescript";
import { findDestructured, findProductPath } from "./bindings.ts";
import { hasParseError, visitAll } from "./compiler.ts";
import { checkDeprecation, readDeprecation } from "./deprecations.ts";
import { checkImport } from "./imports.ts";
import { checkMember } from "./members.ts";
import { checkOptions } from "./options.ts";
import type { Product } from "./product.ts";
import type { Remark } from "./remarks.ts";

export interface FileCheck {
  uses: ts.Node[];
  remarks: Remark[];
}

/** A name that is declared or imported, or is a key, is not being used. */
function isReference(node: ts.Node): node is ts.Identifier {
  if (!ts.isIdentifier(node)) return false;
  const { parent } = node;
  if (ts.isBindingElement(parent) && parent.propertyName === node) return false;
  if (ts.isImportSpecifier(parent) || ts.isJsxClosingElement(parent)) return false;
  return ts.isPropertyAccessExpression(parent) || (parent as ts.NamedDeclaration).name !== node;
}

/** The owner's type is known by now, so this is quicker than asking for the name's symbol. */
function findMember(product: Product, node: ts.Identifier): ts.Symbol | undefined {
  const { parent } = node;
  if (!ts.isPropertyAccessExpression(parent) || parent.name !== node) return undefined;
  const owner = product.findType(parent.expression);
  return owner.symbol?.flags & ts.SymbolFlags.Module ? undefined : owner.getProperty(node.text);
}

/** Asks the checker about each name in a snippet. Whether it compiles is beside the point. */
export function checkFile(product: Product, file: ts.SourceFile): FileCheck {
  const check: FileCheck = { uses: [], remarks: [] };
  const visit = (node: ts.Node): void => {
    for (const look of [checkImport, checkMember, checkOptions]) {
      check.remarks.push(...look(product, node));
    }
    // `require("x")(options)` uses the product with no name for it.
    if (ts.isCallExpression(node) && !ts.isIdentifier(node.expression)) {
      if (findProductPath(product, node.expression)) check.uses.push(node);
    }
    if (!isReference(node)) return;
    const symbol = findMember(product, node) ?? product.checker.getSymbolAtLocation(node);
    if (!symbol) return;
    if (product.owns(product.followAlias(symbol))) {
      check.uses.push(node);
      check.remarks.push(...checkDeprecation(product, node, symbol));
    } else if (findProductPath(product, node)) {
      check.uses.push(node);
      const exported = findDestructured(product, symbol);
      const advice = exported && readDeprecation(product, exported);
      if (!exported || advice === undefined) return;
      const owner = findProductPath(product, node);
      const { name } = exported;
      check.remarks.push({ node, problem: "deprecated", kind: "export", name, owner, advice });
    }
  };
  for (const statement of file.statements) {
    // What the parser made of a broken statement is a guess, and so would a finding be.
    if (!hasParseError(statement) && !ts.isModuleDeclaration(statement)) visitAll(statement, visit);
  }
  return check;
}
