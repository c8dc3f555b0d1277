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
/** In `useForm<FormData>()` the type is the user's own, though the browser has one of that name. */
const BORROWED_TYPE =
  /(?<=\w<)(?:FormData|Comment|Notification|Location|Event|Report|Document|Text)(?=(?:\[\])?>\()/g;

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

function keepScripts(markup: string): string {
  let code = "";
  for (const { 0: script, index } of markup.matchAll(MARKUP_SCRIPT)) {
    code += blank(markup.slice(code.length, index)) + script;
  }
  return code;
}

/**
 * What the last callback of a statement returns can change no type that is asked for. Calling it
 * `any` spares the compiler its costliest work, as on each `c.json(…)` of a route.
 */
function skipUnusedResults(file: BoundFile): BoundFile {
  visitAll(file, (node) => {
    if (!ts.isExpressionStatement(node) || !ts.isCallExpression(node.expression)) return;
    const last = node.expression.arguments.at(-1);
    if (!last || !(ts.isArrowFunction(last) || ts.isFunctionExpression(last)) || last.type) return;
    const type = ts.factory.createKeywordTypeNode(ts.SyntaxKind.AnyKeyword);
    Object.assign(type, { parent: last, pos: last.body.pos, end: last.body.pos });
    Object.assign(last, { type });
  });
  return file;
}

/** Parses a JavaScript or TypeScript snippet. One with no tag must parse without a fault. */
export function parseSnippet({ language, code }: Snippet): BoundFile | undefined {
  if (language !== "" && !SCRIPT.test(language) && !MARKUP.test(language)) return undefined;
  const text = (MARKUP.test(language) ? keepScripts(code) : code)
    .replace(ELISION, blank)
    .replace(BORROWED_TYPE, "any")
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
  return language === "" && file.parseDiagnostics.length > 0
    ? undefined
    : bindFile(skipUnusedResults(file));
}

export const parseScript = (code: string): BoundFile =>
  parseSnippet({ language: "ts", code, line: 1 }) as BoundFile;
