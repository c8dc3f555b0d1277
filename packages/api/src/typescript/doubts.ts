import ts from "typescript";
import { findProductPath } from "./bindings.ts";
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
  /** Keys that it declares, or that its own callbacks read back from what they are handed. */
  keys: Set<string>;
  /** The packages that it imports and that may be plug-ins. */
  plugIns: string[];
}

const REGISTERS =
  /decorate|regist|define|extend|add|plugin|mixin|macro|provide|derive|custom|static|method|virt/i;

const HOOKS = /\.(?:use|on|pre|post|hook|addHook)$/;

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
    return ts.isObjectLiteralExpression(argument) &&
      /extend|mixin|assign|decorate|static|method/i.test(method)
      ? argument.properties.map(({ name }) => name)
      : [];
  });
}

/** An interceptor that reads `config.skipAuth` gives that key a meaning. */
function findOwnKey(node: ts.Node): ts.Node | undefined {
  if (ts.isTypeElement(node) && ts.findAncestor(node, ts.isModuleDeclaration)) return node.name;
  if (!ts.isPropertyAccessExpression(node) && !ts.isBindingElement(node)) return undefined;
  const { parent } = node;
  if (ts.isPropertyAssignment(parent)) return undefined;
  if (ts.isCallExpression(parent) && parent.expression === node) return undefined;
  const call = ts.findAncestor(node, ts.isFunctionLike)?.parent;
  const isHook = call && ts.isCallExpression(call) && HOOKS.test(call.expression.getText());
  return isHook ? node.name : undefined;
}

function wrapsProduct(
  product: Product,
  { parent, arguments: [first] }: ts.CallExpression,
): boolean {
  if (!first || !ts.isVariableDeclaration(parent)) return false;
  const [root] = /^[\w$]*/.exec(first.getText()) ?? [];
  return ts.isIdentifier(first) || product.packages.some(({ name }) => name === root);
}

/** `deepdash(_)` and `_.mixin(helpers)` add names that the text does not spell out. */
function handsOverProduct(product: Product, node: ts.Node): boolean {
  if (!ts.isCallExpression(node) || !ts.isExpressionStatement(node.parent)) return false;
  const [first] = node.arguments;
  if (!first || ts.isObjectLiteralExpression(first)) return false;
  const callee = node.expression.getText();
  if (callee.endsWith(".mixin")) return true;
  if (node.arguments.length > 1 || !ts.isIdentifier(node.expression)) return false;
  const local = product.checker.getSymbolAtLocation(first)?.declarations?.[0];
  if (local && (ts.isImportSpecifier(local) || ts.isBindingElement(local))) return false;
  return !!findProductPath(product, first) && !findProductPath(product, node.expression);
}

/** Code that tests for a member before it calls it allows for its absence. */
function findProbed(node: ts.Node): ts.Node | undefined {
  const tested = ts.isTypeOfExpression(node) ? node.expression : undefined;
  return tested && ts.isPropertyAccessExpression(tested) ? tested.name : undefined;
}

/** A plug-in is imported for its effect, or set up: `extend(z)`, `app.use(x)`, `a = wrap(b)`. */
function isSetUp(product: Product, file: ts.SourceFile, specifier: ts.Node): boolean {
  const { parent } = specifier;
  if (!ts.isImportDeclaration(parent) || !parent.importClause) return true;
  const names = new Set(parent.importClause.getText().match(/[\w$]+/g));
  let isFound = false;
  visitAll(file, (node) => {
    if (!ts.isCallExpression(node)) return;
    const isStatement = ts.isExpressionStatement(node.parent) || wrapsProduct(product, node);
    const registers = /\b(use|register|extend|plugin)$|^use$/.test(node.expression.getText());
    const parts = registers ? node.arguments : isStatement ? [node.expression] : [];
    isFound ||= parts.some((part) => names.has(/^[\w$]*/.exec(part.getText())?.[0] ?? ""));
  });
  return isFound;
}

export function findExtensions(product: Product, files: ts.SourceFile[]): Extensions {
  const extensions: Extensions = { names: new Set(), keys: new Set(), plugIns: [] };
  for (const file of files) {
    visitAll(file, (node) => {
      for (const name of [...listAddedNames(node), findProbed(node)]) {
        if (name && "text" in name) extensions.names.add(String(name.text));
      }
      const key = findOwnKey(node);
      if (key && "text" in key) extensions.keys.add(String(key.text));
      if (handsOverProduct(product, node)) extensions.plugIns.push("plugin");
      const specifier = findSpecifier(node);
      const path = specifier?.text ?? "";
      if (!specifier || findPackage(product.packages, path) || /:|\.s?css$/.test(path)) return;
      const isRelated = isNamedAfter(product, path) || /\bplugins?\b/.test(path);
      if (isRelated && isSetUp(product, file, specifier)) extensions.plugIns.push(path);
    });
  }
  return extensions;
}

/** Whether the page's own code or a plug-in may have added the name that a remark misses. */
export function mayBeAdded(extensions: Extensions, remark: Remark, text: string): boolean {
  const { names, keys, plugIns } = extensions;
  if (remark.problem !== "unknown" || !remark.owners) return false;
  if (remark.shape === "extensible" && (plugIns.length > 0 || /plug-?in/i.test(text))) return true;
  if (remark.kind === "option" && keys.has(remark.name)) return true;
  // What is registered may come with a twin, as `echo` does with `echoBuffer`.
  const isNamed = names.has(remark.name) || names.has(remark.name.replace(/(Buffer|Async)$/, ""));
  if ((remark.kind === "member" || remark.shape === "extensible") && isNamed) return true;
  const name = remark.name.toLowerCase();
  // Plug-ins extend interfaces. One that extends a class is mostly named for what it adds.
  const isInterface = remark.owners.some(
    ({ symbol }) => !symbol || symbol.flags & ts.SymbolFlags.Interface,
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
