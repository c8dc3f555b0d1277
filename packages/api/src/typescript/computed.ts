import ts from "typescript";
import { visitAll } from "./compiler.ts";

/** A place where a script gives an object members under names that it works out as it runs. */
export interface ComputedSite {
  /** What the script calls that object, by `toOwnerKey`. */
  owner: string;
  /**
   * `any`: a proxy, or methods named by a caller's data. `data`: a caller's data, copied.
   * `table`: a list of the package's own. A pattern: names that are put together from parts.
   */
  names: "any" | "data" | "table" | RegExp;
}

/** Types say `IConfig` or `ChalkInstance` where scripts say `config` or `createChalk`. */
export const toOwnerKey = (name: string): string =>
  name
    .replace(/^(?:_+|I(?=[A-Z][a-z])|create(?=[A-Z]))|(?<=.)(?:Instance|Static|Impl|\$\d+)$/g, "")
    .toLowerCase();

const isMethod = (node: ts.Node): boolean => ts.isFunctionLike(node) && !ts.isArrowFunction(node);

/** The name under which a class, a function or a value is declared or assigned. */
function findGivenName(node: ts.Node | undefined): string[] {
  if (!node) return [];
  const { parent } = node;
  if (ts.isBinaryExpression(parent) && parent.right === node) return nameTarget(parent.left);
  const { name } = (ts.isVariableDeclaration(parent) ? parent : node) as ts.NamedDeclaration;
  return name && ts.isIdentifier(name) ? [name.text] : [];
}

function nameTarget(node: ts.Node): string[] {
  if (ts.isNewExpression(node)) return nameTarget(node.expression);
  if (ts.isPropertyAccessExpression(node)) {
    const [, owner] = /(\w+)\.prototype\b/.exec(node.getText()) ?? [];
    return [owner ?? node.name.text];
  }
  if (ts.isIdentifier(node) && !/^(?:self|_this\d*|that)$/.test(node.text)) return [node.text];
  if (!ts.isIdentifier(node) && node.kind !== ts.SyntaxKind.ThisKeyword) return [];
  const home = ts.findAncestor(node, ts.isClassLike);
  if (home) return findGivenName(home);
  const method = ts.findAncestor(node, (one) => isMethod(one) && findGivenName(one).length > 0);
  return findGivenName(method);
}

/** `get${name}` and `name + "Async"`, as patterns. Any other part may be anything. */
function toPatternSource(key: ts.Node): string {
  const quote = (text: string): string => text.replace(/\W/g, "\\$&");
  if (ts.isStringLiteralLike(key)) return quote(key.text);
  if (ts.isTemplateExpression(key)) {
    return [key.head, ...key.templateSpans.map(({ literal }) => literal)]
      .map(({ text }) => quote(text))
      .join(".*");
  }
  const isSum = ts.isBinaryExpression(key) && key.operatorToken.kind === ts.SyntaxKind.PlusToken;
  return isSum ? toPatternSource(key.left) + toPatternSource(key.right) : ".*";
}

/** What a variable holds, as far as the blocks around its use say. */
function findValue(node: ts.Node): ts.Node {
  for (let scope = node.parent; scope && ts.isIdentifier(node); scope = scope.parent) {
    const found = (ts.isBlock(scope) ? scope.statements : [])
      .flatMap((one) => (ts.isVariableStatement(one) ? one.declarationList.declarations : []))
      .find(({ name }) => name.getText() === node.text);
    if (found) return found.initializer ?? node;
  }
  return node;
}

/** Whether the nearest loop runs over an argument or over the object's own state. */
function loopsOverGiven(site: ts.Node): boolean {
  const isForEach = (node: ts.Node): node is ts.CallExpression =>
    ts.isCallExpression(node) && /\.forEach$/.test(node.expression.getText());
  const loop = ts.findAncestor(
    site,
    (node) => ts.isForInStatement(node) || ts.isForOfStatement(node) || isForEach(node),
  ) as ts.ForInOrOfStatement | ts.CallExpression | undefined;
  if (!loop) return false;
  const parameters = ts.findAncestor(loop, ts.isFunctionLike)?.parameters ?? [];
  const given = new Set(["this", ...parameters.map(({ name }) => name.getText())]);
  const words =
    findValue(loop.expression)
      .getText()
      .match(/(?<![\w$.'"])[\w$]+/g) ?? [];
  return words.some((word) => given.has(word));
}

function readKey(site: ts.Node, key: ts.Node, value?: ts.Node): ComputedSite["names"] | undefined {
  const repeats = (node: ts.Node): boolean =>
    ts.isFunctionLike(node) || ts.isIterationStatement(node, false);
  if (ts.isLiteralExpression(key) || !ts.findAncestor(site, repeats)) return undefined;
  const source = toPatternSource(findValue(key)).replace(/(?:\.\*)+/g, ".*");
  if (/\w/.test(source)) return new RegExp(`^${source}$`);
  if (!loopsOverGiven(site)) return "table";
  const isCopy = value && (ts.isElementAccessExpression(value) || ts.isIdentifier(value));
  return isCopy ? "data" : "any";
}

function readSite(node: ts.Node): [owners: string[], names?: ComputedSite["names"]] {
  if (ts.isBinaryExpression(node) && ts.isElementAccessExpression(node.left)) {
    if (node.operatorToken.kind !== ts.SyntaxKind.EqualsToken) return [[]];
    const { expression, argumentExpression } = node.left;
    return [nameTarget(expression), readKey(node, argumentExpression, node.right)];
  }
  if (!ts.isCallOrNewExpression(node) || !node.arguments?.[1]) return [[]];
  const [target, second] = node.arguments as readonly ts.Node[] as [ts.Node, ts.Node];
  const callee = ts.isIdentifier(node.expression)
    ? node.expression
    : node.expression.getLastToken();
  switch (callee?.getText()) {
    case "defineProperty":
      return [nameTarget(target), readKey(node, second)];
    case "Proxy": {
      const maker = ts.isReturnStatement(node.parent) && ts.findAncestor(node, ts.isFunctionLike);
      const made = maker && ts.isConstructorDeclaration(maker) ? maker.parent : maker || node;
      return [[...nameTarget(target), ...findGivenName(made)], "any"];
    }
    default: {
      // A constructor that hands itself to a helper along with data, as in `merge(this, settings)`.
      const isFilled =
        target.kind === ts.SyntaxKind.ThisKeyword &&
        !ts.isLiteralExpression(second) &&
        !/^(?:bind|call|apply)$/.test(callee?.getText() ?? "") &&
        ts.findAncestor(node, ts.isConstructorDeclaration);
      return isFilled ? [nameTarget(target), "data"] : [[]];
    }
  }
}

/** Parses a script, and runs none of it. */
export function listComputedSites(script: string): ComputedSite[] {
  const sites: ComputedSite[] = [];
  if (!/\] ?=[^=]|defineProperty|\(this,|new Proxy/.test(script)) return sites;
  visitAll(ts.createSourceFile("script.js", script, ts.ScriptTarget.ESNext, true), (node) => {
    const [owners, names] = readSite(node);
    if (names) sites.push(...owners.map((owner) => ({ owner: toOwnerKey(owner), names })));
  });
  return sites;
}
