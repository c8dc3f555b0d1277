import { regex } from "../../text/regex.ts";

/** A line with one of these may run its own text, so all of that counts as commands. */
const RUNS_TEXT = /\b(?:(?:ba|da|z|s)?sh|eval|source|xargs)\b/;
/** A here-document that is only copied, up to its last line. */
const COPIED_LINES =
  /(\b(?:cat|tee)\b[^\n<]{0,300}<<-? ?(['"]?)(\w+)\2.*)(\n[\s\S]*?(?:\n\s?\3$|$(?![\s\S])))/gm;
const TOKEN = /'[^']*'?|"[^"\\]*(?:\\[\s\S][^"\\]*)*"?|\\[\s\S]?|[^'"\\]+/g;
const TAKES_TEXT = /^(?:e?grep|rg|echo|printf|sed|awk|jq|gh|git (?:commit|grep|log|tag))\s/;
const SEPARATOR = /[\n;|&]|\$\(/;
/** What may stand before a command's own name. */
const LEAD = regex()`^(?:[({!]\s*|(?:do|then|else|if|sudo|time|env|xargs|nohup|exec|-\S+|
  \w+=(?:"[^"]*"|'[^']*'|(?!["'])\S*))\s+){1,20}`;

/** The commands in a line, each with and without what leads up to it, such as `do` or `sudo`. */
export function listCommands(line: string): string[] {
  const isPlain = !RUNS_TEXT.test(line);
  const dropLines = (all: string, opening: string, quote: string): string =>
    quote === "" && all.includes("$(", opening.length) ? all : `${opening}\n`;
  const text = isPlain ? line.replace(COPIED_LINES, dropLines) : line;
  const parts = [""];
  let isText = false;
  for (const [token] of text.matchAll(TOKEN)) {
    const isQuoted = token.startsWith("'") || (token.startsWith('"') && !token.includes("$("));
    const [first = "", ...rest] = isText && isQuoted ? [token] : token.split(SEPARATOR);
    const isNew = rest.length > 0 || parts.at(-1) === "";
    parts[parts.length - 1] += first;
    for (const part of rest) parts.push(part);
    if (isNew) isText = isPlain && TAKES_TEXT.test(parts.at(-1)?.trimStart() ?? "");
  }
  const trimmed = parts.map((part) => part.trim());
  return [...new Set([...trimmed, ...trimmed.map((part) => part.replace(LEAD, ""))])];
}
