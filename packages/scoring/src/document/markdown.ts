import { convertRst } from "./rst.ts";
import { measureIndent, type NumberedLine } from "./types.ts";

/** A page in the one dialect that the readers know. */
export interface Markdown {
  lines: NumberedLine[];
  /** The top-level keys of its front matter, with their values as written. */
  frontMatter: Map<string, string>;
  /** The index of the first line after the front matter. */
  bodyStart: number;
  /** The file is a program or a configuration, and one listing from end to end. */
  isCode: boolean;
}

const CODE_FILE =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|c|cc|cpp|h|php|sh|sql|json|ya?ml|toml)$/i;
const FENCE = /^[\s>]{0,80}(?:(?:[-*+]|\d{1,3}[.)]) +)?(`{3,}|~{3,}(?!~))([^`]*)$/;
/** MyST's directives and Docusaurus's `mdx-code-block` are fenced, and hold no code. */
const HOLDS_PROSE =
  /^(?:\{(?!code|literal|sourcecode|doctest|testcode|r\b|python|\.)[\w-]+\}|mdx-code)/;
/** What is indented under these belongs to them, and is no code. */
const OPENS_INDENT = /^(?:\s|[-*+:] |\d{1,3}[.)] |!!!|\?\?\?|===|:::|\/\/\/|[<{|]|\[\^)/;
const ADDED_FENCE = "`".repeat(8);

interface Fence {
  ticks: string;
  info: string;
  closes(opening: string | undefined): boolean;
}

/** The fence that a line is, if it is one. */
export function readFence(line: string): Fence | undefined {
  const [, ticks, rest = ""] = FENCE.exec(line) ?? [];
  if (!ticks) return undefined;
  const info = rest.trim();
  return { ticks, info, closes: (opening) => !!opening && ticks.startsWith(opening) && !info };
}

function readFrontMatter(lines: string[]): { keys: Map<string, string>; length: number } {
  const mark = lines[0]?.trimEnd();
  const end = /^(?:---|\+\+\+)$/.test(mark ?? "")
    ? lines.findIndex((line, at) => at > 0 && line.trimEnd() === mark)
    : -1;
  const keys = new Map<string, string>();
  for (const line of lines.slice(0, Math.max(0, end))) {
    const [, key, value = ""] = /^([\w-]+) ?[:=](.*)/.exec(line) ?? [];
    if (key) keys.set(key.toLowerCase(), value.trim().replace(/^(["'])(.*)\1$/, "$2"));
  }
  return { keys, length: keys.size > 0 ? end + 1 : 0 };
}

/** Gives underlined and HTML headings their `#`, and indented code its fences. */
function convertMarkdown(lines: string[], from: number, indentsCode: boolean): NumberedLine[] {
  const converted = lines.slice(0, from).map((text, at) => ({ text, number: at + 1 }));
  const proseFences: string[] = [];
  let fence = "";
  let mayIndent = indentsCode;
  for (let at = from; at < lines.length; at++) {
    const line = lines[at] as string;
    const emit = (text: string): void => void converted.push({ text, number: at + 1 });
    const { ticks = "", info = "", closes } = readFence(line) ?? {};
    const afterBlank = at === from || lines[at - 1]?.trim() === "";
    const underline = /^(?:(=)={2,}|-{3,})\s*$/.exec(lines[at + 1] ?? "");
    if (fence) {
      if (closes?.(fence)) fence = "";
      emit(line);
    } else if (closes?.(proseFences.at(-1))) {
      proseFences.pop();
      emit(":::");
    } else if (HOLDS_PROSE.test(info)) {
      proseFences.push(ticks);
      emit(`:::${info}`);
    } else if (ticks) {
      fence = ticks;
      emit(line);
    } else if (mayIndent && afterBlank && line.trim() && measureIndent(line) >= 4) {
      let last = at;
      for (let next = at; /^(?: {4}|\t|\s*$)/.test(lines[next] ?? "x"); next++)
        if (lines[next]?.trim()) last = next;
      emit(ADDED_FENCE);
      for (; at < last; at++) emit(lines[at] as string);
      emit(lines[at] as string);
      emit(ADDED_FENCE);
    } else if (underline && afterBlank && /^[^\s#]/.test(line) && !OPENS_INDENT.test(line)) {
      emit(`${underline[1] ? "#" : "##"} ${line}`);
    } else {
      const toHashes = (_: string, level: string): string => `${"#".repeat(Number(level))} `;
      emit(line.replace(/^\s*<h([1-6])\b[^>]*>(?=.*<\/h\1>)/, toHashes));
    }
    // A line that only goes on with a list item leaves that item open.
    if (line.trim() && (afterBlank || OPENS_INDENT.test(line)))
      mayIndent = indentsCode && !OPENS_INDENT.test(line);
  }
  return converted;
}

/** Where the name does not tell, a directive does, or a title underlined as only it would. */
function isRst(file: string, text: string): boolean {
  if (/\.(?:re?st(?:\.txt)?|mdx?)$/i.test(file)) return !/\.mdx?$/i.test(file);
  return !text.includes("```") && /^\.\. [\w:-]+::|\S\r?\n(?:~{5,}|\^{5,})\r?$/m.test(text);
}

/** Reads Markdown, MDX, reStructuredText or code, by the file's name. */
export function toMarkdown({ file = "", text }: { file?: string; text: string }): Markdown {
  const lines = text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);
  if (CODE_FILE.test(file) && !file.includes("://")) {
    const numbered = lines.map((line, at) => ({ text: line, number: at + 1 }));
    return { lines: numbered, frontMatter: new Map(), bodyStart: 0, isCode: true };
  }
  const { keys, length } = readFrontMatter(lines);
  const converted = isRst(file, text)
    ? convertRst(lines)
    : convertMarkdown(lines, length, !/\.mdx$/i.test(file));
  return { lines: converted, frontMatter: keys, bodyStart: length, isCode: false };
}
