import ts from "typescript";
import { findProductPath } from "./bindings.ts";
import { visitAll } from "./compiler.ts";
import { findSpecifier } from "./imports.ts";
import { findPackage } from "./packages.ts";
import type { Product } from "./product.ts";

/** What a page or an answer shows of members that the product's types cannot know. */
export interface Extensions {
  /** Names that it adds in a `declare module`, assigns, or registers by a string. */
  names: Set<string>;
  /** Keys that it declares, or that its own callbacks read back from what they are handed. */
  keys: Set<string>;
  /** Types that a hook swaps for one of their members, as `(response) => response.data` does. */
  unwrapped: Set<ts.Symbol>;
  /** The packages that it imports and that may be plug-ins. */
  plugIns: string[];
}

const REGISTERS =
  /decorate|regist|define|extend|add|plugin|mixin|macro|provide|derive|custom|static|method|virt/i;

/** Each key of such a table becomes a method, as in `levels: { fatal: 0 }`. */
const MEMBER_TABLE = /(?:levels|methods|statics|virtuals|helpers|commands|scripts)$/i;
const HOOKS = /\.(?:use|on|pre|post|hook|addHook)$/;

export const splitWords = (name: string): string[] =>
  name
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);

/** Whether a package's name holds all of the product's, as `@fastify/cookie` does. */
export function isNamedAfter(product: Product, path: string): boolean {
  const words = splitWords(path);
  return product.packages.some(({ name }) => splitWords(name).every((one) => words.includes(one)));
}

function findKey(node: ts.Node): ts.Node | undefined {
  if (ts.isElementAccessExpression(node)) return node.argumentExpression;
  return ts.isPropertyAccessExpression(node) ? node.name : undefined;
}

function listAddedNames(node: ts.Node): (ts.Node | undefined)[] {
  if (ts.isTypeElement(node) && ts.findAncestor(node, ts.isModuleDeclaration)) return [node.name];
  if (ts.isObjectLiteralExpression(node)) {
    const label = (node.parent as ts.NamedDeclaration).name?.getText() ?? "";
    return MEMBER_TABLE.test(label) ? node.properties.map(({ name }) => name) : [];
  }
  if (ts.isDeleteExpression(node)) return [findKey(node.expression)];
  if (ts.isPostfixUnaryExpression(node)) return [findKey(node.operand)];
  if (ts.isBinaryExpression(node)) {
    const { kind } = node.operatorToken;
    const assigns = kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
    return assigns ? [findKey(node.left)] : [];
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

function isInHook(node: ts.Node): boolean {
  const callback = ts.findAncestor(node, ts.isFunctionLike);
  if (!callback) return false;
  const { parent } = callback;
  if (ts.isCallExpression(parent)) return HOOKS.test(parent.expression.getText());
  const name = ts.getNameOfDeclaration(callback)?.getText();
  return name !== undefined && node.getSourceFile().text.includes(`.use(${name}`);
}

/** An interceptor that reads `config.skipAuth` gives that key a meaning. */
function findOwnKey(node: ts.Node): ts.Node | undefined {
  if (ts.isTypeElement(node) && ts.findAncestor(node, ts.isModuleDeclaration)) return node.name;
  if (!ts.isPropertyAccessExpression(node) && !ts.isBindingElement(node)) return undefined;
  const { parent } = node;
  if (ts.isPropertyAssignment(parent)) return undefined;
  if (ts.isCallExpression(parent) && parent.expression === node) return undefined;
  return isInHook(node) ? node.name : undefined;
}

function findUnwrapped({ checker }: Product, node: ts.Node): ts.Symbol | undefined {
  if (!ts.isPropertyAccessExpression(node) || !ts.isIdentifier(node.expression)) return undefined;
  const isResult = ts.isReturnStatement(node.parent) || ts.isArrowFunction(node.parent);
  return isResult && isInHook(node) ? checker.getTypeAtLocation(node.expression).symbol : undefined;
}

function wrapsProduct(
  product: Product,
  { parent, arguments: [first] }: ts.CallExpression,
): boolean {
  if (!first || !ts.isVariableDeclaration(parent)) return false;
  const [root] = /^[\w$]*/.exec(first.getText()) ?? [];
  return ts.isIdentifier(first) || product.packages.some(({ name }) => name === root);
}

/** `deepdash(_)` and `dayjs.extend(mine)` add names that the text does not spell out. */
function handsOverProduct(product: Product, node: ts.Node): boolean {
  if (!ts.isCallExpression(node) || !ts.isExpressionStatement(node.parent)) return false;
  const [first] = node.arguments;
  if (!first || ts.isObjectLiteralExpression(first)) return false;
  const callee = node.expression.getText();
  if (callee.endsWith(".mixin")) return true;
  if (ts.isPropertyAccessExpression(node.expression) && /\.(extend|plugin|use)$/.test(callee)) {
    return (
      !!findProductPath(product, node.expression.expression) && !findProductPath(product, first)
    );
  }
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
    const isStatement =
      ts.isExpressionStatement(node.parent) ||
      wrapsProduct(product, node) ||
      /attach|install|setup/i.test(node.expression.getText());
    const registers = /\b(use|register|extend|plugin)$|^use$/.test(node.expression.getText());
    const parts = registers ? node.arguments : isStatement ? [node.expression] : [];
    isFound ||= parts.some((part) => names.has(/^[\w$]*/.exec(part.getText())?.[0] ?? ""));
  });
  return isFound;
}

export function findExtensions(product: Product, files: ts.SourceFile[]): Extensions {
  const extensions: Extensions = {
    names: new Set(),
    keys: new Set(),
    unwrapped: new Set(),
    plugIns: [],
  };
  for (const file of files) {
    visitAll(file, (node) => {
      for (const name of [...listAddedNames(node), findProbed(node)]) {
        if (name && "text" in name) extensions.names.add(String(name.text));
      }
      const unwrapped = findUnwrapped(product, node);
      if (unwrapped) extensions.unwrapped.add(unwrapped);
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
