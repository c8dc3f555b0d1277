import { spellOut, terminalText } from "./words.ts";

/** Outside text as one printable line. */
export function oneLine(text: string): string {
  return terminalText(text.replace(/\s+/g, " ").trim());
}

// An underscore inside a word starts no emphasis, so `old_name` can stay as it is.
const MARKDOWN_MARKS = /[\\`*[\]|~$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./giu;
const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};
const toEntity = (character: string): string => ENTITIES[character] ?? character;

/** Outside text as one line of Markdown, fit for a table's cell: no markup, link or mention. */
export function escapeMarkdown(text: string): string {
  return oneLine(text)
    .replace(MARKDOWN_MARKS, "\\$&")
    .replace(/[&<>]/g, toEntity)
    .replace(/^[-+=:]/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2")
    .replace(/@(?=[\w.-])/g, "@&#8288;");
}

/** Outside text as a fenced block that it cannot close. */
export function markdownBlock(text: string, language = "text"): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce(
    (longest, run) => Math.max(longest, run.length),
    2,
  );
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${terminalText(text).trimEnd()}\n${fence}`;
}

// XML 1.0 has no way to write these, not even as references.
const NOT_IN_XML = /[\ud800-\udfff\ufffe\uffff]/gu;

/** Outside text for an XML or HTML element or quoted attribute, with controls spelled out. */
export function escapeXml(text: string): string {
  return terminalText(text)
    .replace(NOT_IN_XML, "\ufffd")
    .replace(/[&<>"']/g, toEntity);
}

/** Indented JSON with the same value, that is also safe to print on a terminal or in a CI log. */
export function printableJson(value: unknown): string {
  const json = JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g,
    spellOut,
  );
  return `${json.replaceAll("##[", "##\\u005b")}\n`;
}
