import ts from "typescript";
import { visitAll } from "./compiler.ts";
import { findSpecifier } from "./imports.ts";
import { findPackage } from "./packages.ts";
import type { Product } from "./product.ts";
import type { Remark } from "./remarks.ts";
import { hasName } from "./shapes.ts";

/** What a page or an answer shows of members that the product's types cannot know. */
export interface Extensions {
  /** Names that it adds in a `declare module`, assigns, or registers by a string. */
  names: Set<string>;
  /** The packages that it imports and that may be plug-ins. */
  plugIns: string[];
}

const REGISTERS = /decorate|register|define|extend|add|plugin|mixin|macro|provide|derive|custom/i;

const splitWords = (name: string): string[] =>
  name
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);

/** Whether a package's name holds all of the product's, as `@fastify/cookie` does. */
function isNamedAfter(product: Product, path: string): boolean {
  const words = splitWords(path);
  return product.packages.some(({ name }) => splitWords(name).every((one) => words.includes(one)));
}

function listAddedNames(node: ts.Node): (ts.Node | undefined)[] {
  if (ts.isTypeElement(node) && ts.findAncestor(node, ts.isModuleDeclaration)) return [node.name];
  if (ts.isBinaryExpression(node) && ts.isPropertyAccessExpression(node.left)) {
    const { kind } = node.operatorToken;
    const assigns = kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
    return assigns ? [node.left.name] : [];
  }
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return [];
  const { text: method } = node.expression.name;
  if (!REGISTERS.test(method) && method !== "assign") return [];
  return node.arguments.flatMap((argument): (ts.Node | undefined)[] => {
    if (ts.isStringLiteralLike(argument)) return [argument];
    return ts.isObjectLiteralExpression(argument) && /extend|mixin|assign|decorate/i.test(method)
      ? argument.properties.map(({ name }) => name)
      : [];
  });
}

/** A plug-in is imported for its effect, or set up in a statement: `extend(z)`, `app.use(x)`. */
function isSetUp(file: ts.SourceFile, specifier: ts.Node): boolean {
  const { parent } = specifier;
  if (!ts.isImportDeclaration(parent) || !parent.importClause) return true;
  const names = new Set(parent.importClause.getText().match(/[\w$]+/g));
  let isFound = false;
  visitAll(file, (node) => {
    if (!ts.isCallExpression(node)) return;
    const isStatement = ts.isExpressionStatement(node.parent);
    const registers = /\b(use|register|extend|plugin)$|^use$/.test(node.expression.getText());
    const parts = registers ? node.arguments : isStatement ? [node.expression] : [];
    isFound ||= parts.some((part) => names.has(/^[\w$]*/.exec(part.getText())?.[0] ?? ""));
  });
  return isFound;
}

export function findExtensions(product: Product, files: ts.SourceFile[]): Extensions {
  const extensions: Extensions = { names: new Set(), plugIns: [] };
  for (const file of files) {
    visitAll(file, (node) => {
      for (const name of listAddedNames(node)) {
        if (name && "text" in name) extensions.names.add(String(name.text));
      }
      const specifier = findSpecifier(node);
      const path = specifier?.text ?? "";
      if (!specifier || findPackage(product.packages, path) || /:|\.s?css$/.test(path)) return;
      const isRelated = isNamedAfter(product, path) || /\bplugins?\b/.test(path);
      if (isRelated && isSetUp(file, specifier)) extensions.plugIns.push(path);
    });
  }
  return extensions;
}

/** Whether the page's own code or a plug-in may have added the name that a remark misses. */
export function mayBeAdded({ names, plugIns }: Extensions, remark: Remark, text: string): boolean {
  if (remark.problem !== "unknown" || !remark.owners) return false;
  if (remark.shape === "extensible" && (plugIns.length > 0 || /plug-?in/i.test(text))) return true;
  if ((remark.kind === "member" || remark.shape === "extensible") && names.has(remark.name))
    return true;
  const name = remark.name.toLowerCase();
  // Plug-ins extend interfaces. One that extends a class is mostly named for what it adds.
  const isInterface = remark.owners.some(
    ({ symbol }) => !symbol || symbol.flags & ts.SymbolFlags.Interface,
  );
  return plugIns.some(
    (path) =>
      (isInterface && remark.kind === "member") ||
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
