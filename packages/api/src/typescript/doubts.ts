import ts from "typescript";
import { type Extensions, isNamedAfter, splitWords } from "./extensions.ts";
import type { Product } from "./product.ts";
import type { Remark } from "./remarks.ts";
import { hasName } from "./shapes.ts";

const MOCKS = /\b(?:jest|vi|vitest|sinon|sandbox|spyOn|mock(?:s|ed|ing)?)\b/i;
const SPY_MEMBER = /^(?:mock|call|\w+Call$|restore|returns|resolves|rejects|and$|withArgs)/;

/** Whether the page's own code or a plug-in may have added the name that a remark misses. */
export function mayBeAdded(extensions: Extensions, remark: Remark, text: string): boolean {
  const { names, keys, unwrapped, plugIns } = extensions;
  if (remark.problem !== "unknown" || !remark.owners) return false;
  if (remark.shape === "extensible" && (plugIns.length > 0 || /plug-?in/i.test(text))) return true;
  if (remark.kind === "member" && remark.owners.some(({ symbol }) => unwrapped.has(symbol)))
    return true;
  // A leading underscore marks what is private to the product or to the user, and so untyped.
  if (remark.name.startsWith("_")) return true;
  if (remark.kind === "member" && MOCKS.test(text) && SPY_MEMBER.test(remark.name)) return true;
  if (remark.kind === "option" && keys.has(remark.name)) return true;
  // What is registered may come with a twin, as `echo` does with `echoBuffer`.
  const isNamed = names.has(remark.name) || names.has(remark.name.replace(/(Buffer|Async)$/, ""));
  if ((remark.kind === "member" || remark.shape === "extensible") && isNamed) return true;
  const name = remark.name.toLowerCase();
  // Plug-ins extend interfaces and namespaces. One for a class is mostly named for what it adds.
  const isInterface = remark.owners.some(
    ({ symbol }) =>
      !symbol || symbol.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.ValueModule),
  );
  return plugIns.some(
    (path) =>
      (isInterface && (remark.kind === "member" || !/\bplugins?\b/.test(path))) ||
      splitWords(path).some((word) => word.length > 3 && name.includes(word)),
  );
}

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
