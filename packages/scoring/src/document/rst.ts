import { pattern } from "../pattern.ts";
import { measureIndent, type NumberedLine } from "./types.ts";

const ADORNMENT = /^([=\-~^"'`#*+_:.])\1{2,}$/;
const DIRECTIVE = /^\.\. +(?:[\w-]+:)*?([\w-]+)::(?: +(.*))?$/;
const CODE_DIRECTIVE = /^(?:code|code-block|sourcecode|doctest|testcode|ipython|code-tab|prompt)$/;
/** These open a reference entry, which a `deprecated` directive inside it is about. */
const ENTRY = pattern()`^(?:auto)?(?:(?:class|static)?method|function|class|data|attribute|property|
  exception|decorator|confval|option|envvar|setting|describe|object|type|macro)$`;
/** A name that a definition list defines is such an entry too. */
const TERM = /^``[^`]+``$/;
const OPTION = /^\s+:[\w-]+:(?:\s|$)/;
const FENCE = "`".repeat(8);

/** Roles and links become code spans and plain text, and no line is taken for Markdown's own. */
function convertInline(text: string): string {
  return text
    .replace(/^[\s>]{0,80}(?=```|~~~|#+ )/, "$&\\")
    .replace(/(?<![`\w])(?::[\w-]{1,20}){1,3}:`[~.!]*/g, "`")
    .replace(/(?<!`)`([^`<]{1,200}?) ?(<[^`<>]{1,300}>)?`__?(?!\w)/g, "[$1]($2)");
}

/** The index past the lines that are blank, or indented deeper than `indent`. */
function findBodyEnd(lines: string[], from: number, indent: number): number {
  let end = from;
  for (let at = from; at < lines.length; at++) {
    const line = lines[at] as string;
    if (line.trim() === "") continue;
    if (measureIndent(line) <= indent) break;
    end = at + 1;
  }
  return end;
}

/** Writes reStructuredText as Markdown, with directives in the form of MkDocs admonitions. */
export function convertRst(lines: string[]): NumberedLine[] {
  const converted: NumberedLine[] = [];
  const styles: string[] = [];
  let level = 0;
  let entryIndents: number[] = [];
  let defaultLanguage = "";
  let at = 0;
  const emit = (text: string): void => void converted.push({ text, number: at + 1 });
  const emitHeading = (depth: number, title: string): void =>
    emit(`${"#".repeat(Math.min(6, depth))} ${title}`);

  /** Takes the lines after this one, up to `end`, as code. */
  function takeCode(end: number, info: string): void {
    while (at + 1 < end && lines[at + 1]?.trim() === "") at++;
    if (at + 1 >= end) return;
    const fence = " ".repeat(measureIndent(lines[at + 1] as string)) + FENCE;
    emit(fence + info);
    while (at + 1 < end) emit(lines[++at] as string);
    emit(fence);
  }

  function openEntry(name: string, indent: number): void {
    entryIndents = [...entryIndents.filter((outer) => outer < indent), indent];
    emitHeading(level + entryIndents.length, `\`${name}\``);
  }

  function takeDirective(name: string, argument: string, indent: number): void {
    if (name === "highlight") defaultLanguage = argument;
    if (CODE_DIRECTIVE.test(name)) {
      let caption = "";
      while (OPTION.test(lines[at + 1] ?? ""))
        caption = /:caption: (.*)/.exec(lines[++at] as string)?.[1] ?? caption;
      const language = argument || (/test|ipython/.test(name) ? "python" : defaultLanguage);
      const title = caption && ` title="${caption.replace(/["`]/g, "")}"`;
      takeCode(findBodyEnd(lines, at + 1, indent), language + title);
    } else if (ENTRY.test(name)) {
      openEntry(argument, indent);
    } else {
      const margin = " ".repeat(indent);
      emit(`${margin}!!! ${name} "${convertInline(argument)}"`);
      if (argument.endsWith("::")) takeCode(findBodyEnd(lines, at + 1, indent + 4), "");
    }
  }

  function takeText(line: string, indent: number): void {
    if (/^\s*>>> /.test(line)) {
      let end = at;
      while (lines[end]?.trim()) end++;
      at--;
      takeCode(end, "pycon");
    } else if (/^\s*\.\.(?: |$)/.test(line)) {
      const end = findBodyEnd(lines, at + 1, indent);
      const isIgnore = line.includes("pickled-ignore");
      emit(`<!-- ${line.trim().slice(3)} -->`);
      while (!isIgnore && at + 1 < end) emit(`<!-- ${lines[++at]} -->`);
    } else if (line.endsWith("::") && lines[at + 1]?.trim() === "") {
      emit(convertInline(line.replace(/(?:^|\s)::$|:$/, "")));
      const marker = /^\s*(?:[-*+]|[\d#]+\.) +/.exec(line)?.[0].length;
      takeCode(findBodyEnd(lines, at + 1, marker ?? indent), defaultLanguage);
    } else emit(convertInline(line));
  }

  for (; at < lines.length; at++) {
    const line = (lines[at] as string).trimEnd();
    const below = lines[at + 1]?.trimEnd() ?? "";
    const indent = measureIndent(line);
    const overlined = lines[at - 1]?.trimEnd() === below;
    const [, name, argument = ""] = DIRECTIVE.exec(line.trim()) ?? [];
    if (line === "" || ADORNMENT.test(line)) emit("");
    else if (ADORNMENT.test(below) && (indent === 0 || overlined)) {
      const style = `${below[0]}${overlined}`;
      if (!styles.includes(style)) styles.push(style);
      level = styles.indexOf(style) + 1;
      entryIndents = [];
      emitHeading(level, convertInline(line.trim()));
    } else if (name) takeDirective(name, argument, indent);
    else if (TERM.test(line) && /^ +\S/.test(below)) openEntry(line.slice(2, -2), 0);
    else takeText(line, indent);
  }
  return converted;
}
