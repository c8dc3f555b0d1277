import ts from "typescript";
import type { Deprecation } from "../reader.ts";
import { visitAll } from "./compiler.ts";
import { readDeprecation, readNote } from "./deprecations.ts";
import type { Product } from "./product.ts";

function listExports(product: Product): Deprecation[] {
  return [...product.entries].flatMap(([path, module]) =>
    product.checker.getExportsOfModule(module).flatMap((symbol) => {
      const advice = readDeprecation(product, symbol);
      return advice ? [{ name: `${symbol.name} from ${path}`, phrase: symbol.name, advice }] : [];
    }),
  );
}

/** A member's name is of use as a phrase only where no member of that name is in good standing. */
function listMembers(product: Product): Deprecation[] {
  const members = new Map<string, Deprecation | undefined>();
  for (const file of product.program.getSourceFiles().filter((one) => product.declares(one))) {
    visitAll(file, (owner) => {
      if (!ts.isClassDeclaration(owner) && !ts.isInterfaceDeclaration(owner)) return;
      for (const member of owner.members) {
        if (!member.name || !ts.isIdentifier(member.name)) continue;
        const { text: word } = member.name;
        const advice = readNote(member);
        const type = (member as ts.PropertySignature).type;
        const isCalled =
          ts.isMethodDeclaration(member) ||
          ts.isMethodSignature(member) ||
          (type && ts.isFunctionTypeNode(type));
        const name = `${owner.name?.text}.${word}`;
        if (!advice) members.set(word, undefined);
        else if (!members.has(word))
          members.set(word, { name, phrase: `.${word}${isCalled ? "(" : ""}`, advice });
      }
    });
  }
  return [...members.values()].filter((one) => one !== undefined);
}

export const listDeprecations = (product: Product): Deprecation[] => [
  ...listMembers(product),
  ...listExports(product),
];
