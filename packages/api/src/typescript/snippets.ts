import ts from "typescript";
import type { Snippet } from "../reader.ts";
import { type BoundFile, bindFile, parseModule, visitAll } from "./compiler.ts";
import { SNIPPET_FOLDER } from "./resolver.ts";

const SCRIPT = /^(?:[cm]?[jt]s|[jt]sx|javascript|typescript|node|nodejs|es6|react)$/;
const MARKUP = /^(?:vue|svelte|html|astro)$/;
const MARKUP_SCRIPT =
  /(?<=<script\b[^>]{0,200}>)[\s\S]*?(?=<\/script>)|(?<=^---\n)[\s\S]*?(?=\n---)/g;
const ELISION = /(?:\.{3,}|…)(?![\w$([{]|\s?[\w$])(?:[ \t]*[,;](?=[ \t]*$))?/gm;
const REQUIRE = /(?<![\w$.])require\(\s*(["'][^"'\n]+["'])\s*\)/g;

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

function keepScripts(markup: string): string {
  let code = "";
  for (const { 0: script, index } of markup.matchAll(MARKUP_SCRIPT)) {
    code += blank(markup.slice(code.length, index)) + script;
  }
  return code;
}

function createAny(parent: ts.Node, pos: number): ts.TypeNode {
  const type = ts.factory.createKeywordTypeNode(ts.SyntaxKind.AnyKeyword);
  return Object.assign(type, { parent, pos, end: pos });
}

/**
 * Sets aside the types that hold only the user's names, which is most of the compiler's work:
 * the arguments in `useForm<Fields>()`, and what the last callback of a statement returns.
 */
function dropOwnTypes(file: BoundFile): BoundFile {
  visitAll(file, (node) => {
    if (!ts.isCallOrNewExpression(node)) return;
    for (const [index, type] of node.typeArguments?.entries() ?? []) {
      const isPlainName = /^[A-Z]\w*(?:\[\])?$/.test(type.getText());
      if (!ts.isTypeLiteralNode(type) && !isPlainName) continue;
      Object.assign(node.typeArguments ?? [], { [index]: createAny(node, type.pos) });
    }
    const last = ts.isExpressionStatement(node.parent) ? node.arguments?.at(-1) : undefined;
    if (!last || !(ts.isArrowFunction(last) || ts.isFunctionExpression(last)) || last.type) return;
    Object.assign(last, { type: createAny(last, last.body.pos) });
  });
  return file;
}

/** Parses a JavaScript or TypeScript snippet. One with no tag must parse without a fault. */
export function parseSnippet({ language, code }: Snippet): BoundFile | undefined {
  if (language !== "" && !SCRIPT.test(language) && !MARKUP.test(language)) return undefined;
  const text = (MARKUP.test(language) ? keepScripts(code) : code)
    .replace(ELISION, blank)
    // TypeScript gives `require` no type.
    .replace(
      REQUIRE,
      (call, path) => `__require<typeof import(${path})>()${call.replace(/./g, "")}`,
    );
  let file = parseModule(`${SNIPPET_FOLDER}/snippet.tsx`, text);
  if (file.parseDiagnostics.length > 0) {
    const plain = parseModule(`${SNIPPET_FOLDER}/snippet.ts`, text);
    if (plain.parseDiagnostics.length < file.parseDiagnostics.length) file = plain;
  }
  // Docs show a class's members, or a decorator, with no class around them.
  if (file.parseDiagnostics.length > 0 && /^\s*@\w/m.test(text)) {
    const members = parseModule(`${SNIPPET_FOLDER}/snippet.ts`, `(class { ${text}\n_ })`);
    if (members.parseDiagnostics.length === 0) file = members;
  }
  return language === "" && file.parseDiagnostics.length > 0
    ? undefined
    : bindFile(dropOwnTypes(file));
}

export const parseScript = (code: string): BoundFile =>
  parseSnippet({ language: "ts", code, line: 1 }) as BoundFile;
