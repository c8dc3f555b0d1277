import { pattern } from "../pattern.ts";
import type { SourceDocument } from "../types.ts";

/** As `cat -n`, `grep -n` and file readers print them. */
const LINE_NUMBER = /^[ \t]{0,8}L?\d{1,7}(?:\t|→|: ?| ?\| ?)/gm;
/**
 * A search tool may repeat what the agent asked for. Those are the agent's words, and no source's.
 */
const ECHO_KEY = /^(?:q|query|search_?(?:query|terms?))$/i;
const ECHO = pattern("gim")`\b(?:(?:results?|match(?:es)?|found) for(?: query)?:?|
  ^query:) ("[^"\n]{0,300}"|'[^'\n]{0,300}'|\x60[^\x60\n]{0,300}\x60)`;
const JSON_ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/nrt])/g;
/** JSON inside JSON is common in MCP results; deeper than this it is read as plain text. */
const MAX_LAYERS = 3;

/** The text with its JSON taken off: each string becomes a paragraph, beside its key. */
function withoutJson(text: string, asked: Set<unknown>, layers = MAX_LAYERS): string {
  if (!/^\s*[[{"]/.test(text))
    return text.includes("\n") ? text : text.replace(JSON_ESCAPE, unescaped);
  const lines: string[] = [];
  try {
    JSON.parse(text, (key: string, value: unknown): undefined => {
      if (typeof value === "object" || (ECHO_KEY.test(key) && asked.has(value))) return;
      const standsAlone = typeof value === "string" && (/\s/.test(value) || /^\d*$/.test(key));
      const isJson = typeof value === "string" && layers > 1 && /^\s*[[{]\s*["{]/.test(value);
      if (isJson) lines.push(withoutJson(value, asked, layers - 1));
      else lines.push(standsAlone ? value : `${key}: ${value}`);
    });
    return lines.join("\n\n");
  } catch {
    return text.replace(JSON_ESCAPE, unescaped);
  }
}

const unescaped = (sequence: string): string => JSON.parse(`"${sequence}"`);

/** A tool's result as the prose that it carries, and as it came where that is no JSON. */
export function resultDocuments(result: string, toolArguments?: unknown): SourceDocument[] {
  const asked = new Set<unknown>(Object.values(toolArguments ?? {}));
  let text = result;
  for (let layer = 0; layer < MAX_LAYERS && /^\s*[[{"]|\\[n"u]/.test(text); layer++)
    text = withoutJson(text, asked);
  const numbered = (text.match(LINE_NUMBER)?.length ?? 0) > 1;
  const documents = [{ file: "", text: numbered ? text.replace(LINE_NUMBER, "") : text }];
  // A backslash in one plain line may be a path's, and no escape.
  if (text !== result && !/^\s*[[{"]|\\n\\n/.test(result))
    documents.push({ file: "", text: result });
  const unlessAsked = (echo: string, quoted: string): string =>
    asked.has(quoted.slice(1, -1)) ? "" : echo;
  return documents.map((document) => ({
    ...document,
    text: document.text.replace(ECHO, unlessAsked),
  }));
}
