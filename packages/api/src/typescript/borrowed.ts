import ts from "typescript";
import { isNamedAfter, splitWords } from "./names.ts";
import type { Product } from "./product.ts";
import type { Remark } from "./remarks.ts";
import { hasName } from "./shapes.ts";

/** The product's other import paths that a text speaks of, as "Zod Mini" does of `zod/mini`. */
export function findMentionedPaths(product: Product, text: string): string[] {
  const words = ` ${splitWords(text).join(" ")} `;
  return [...product.entries.keys()].filter((path) =>
    // "Zod v3" is a version, not a choice of the path `zod/v3`.
    /\d/.test(path) ? text.includes(path) : words.includes(` ${splitWords(path).join(" ")} `),
  );
}

/**
 * A name that a snippet borrows may stand for something else there: `app` for an `OpenAPIHono`,
 * or `fastify` for what the function of that name returns.
 */
export function mayBeMistaken(product: Product, remark: Remark, text: string): boolean {
  const { node, name, owner = "", problem } = remark;
  if (problem !== "unknown" || !ts.isPropertyAccessExpression(node.parent)) return false;
  const { expression: holder } = node.parent;
  const symbol = ts.isIdentifier(holder) ? product.checker.getSymbolAtLocation(holder) : undefined;
  const home = symbol?.declarations?.[0]?.getSourceFile();
  if (!home || home === node.getSourceFile()) return false;

  const type = product.checker.getTypeAtLocation(holder);
  const makers = [...type.getCallSignatures(), ...type.getConstructSignatures()];
  if (makers.some((one) => hasName(product, one.getReturnType(), name))) return true;
  const words = new Set(text.match(/[@\w][\w/-]+/g));
  return [...words].some((word) => {
    if (/^[A-Z]\w+$/.test(word)) return word !== owner && word.endsWith(owner);
    const parts = splitWords(word);
    const isPackage = /^@|-/.test(word) && isNamedAfter(product, word);
    return isPackage && parts.some((part) => part.length > 3 && name.toLowerCase().includes(part));
  });
}
