import { type Block, splitBlocks } from "./blocks.ts";

/** What a character is to a reader, as bits. Plain prose has none. */
export const CODE = 1;
/** Markup that shows as nothing. */
export const HIDDEN = 2;
/** Markup that shows as a gap. */
export const GAP = 4;
/** A link's target or an HTML tag: no part of the sentence, yet a phrase may be found in it. */
export const ASIDE = 8;
export const STRUCK = 16;

/** A text with its Markdown understood. */
export interface Page {
  text: string;
  blocks: Block[];
  marks: Uint8Array;
}

const TAGS = "a|b|i|u|s|em|strong|code|kbd|tt|mark|span|del|sup|sub|br|p|li|ul|ol|td|th|tr|pre";
const INLINE = new RegExp(
  [
    /\\[!-/:-@[-`{-~]|\\(?=[\r\n])/.source,
    /`+|\*+|_+|~~|\||!?\[/.source,
    /\](?:\([^\s()]*(?:\([^\s()]*\)[^\s()]*)?(?: "[^"\n]{0,200}")?\)|\[[\w -]{0,40}\])?/.source,
    /(?<=\n)[ \t]*>[> ]*/.source,
    `</?(?:${TAGS})(?: [^<>]{0,300})?/?>`,
  ].join("|"),
  "g",
);
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

function mark({ marks }: Page, start: number, end: number, bit: number): void {
  for (let at = start; at < end; at++) marks[at] = (marks[at] as number) | bit;
}

/** For each run of backticks, where the next one of its length starts. */
function closingTicks(text: string): Map<number, number> {
  const closers = new Map<number, number>();
  const lastOfLength = new Map<number, number>();
  for (const { 0: run, index } of text.matchAll(/`+/g)) {
    closers.set(lastOfLength.get(run.length) ?? -1, index);
    lastOfLength.set(run.length, index);
  }
  return closers;
}

function markInline(page: Page, block: Block): void {
  const text = page.text.slice(block.start, block.end);
  const set = (start: number, end: number, bit: number): void =>
    mark(page, block.start + start, block.start + end, bit);
  const openers = new Map<string, number>();
  let closers: Map<number, number> | undefined;

  function emphasis(run: string, start: number): void {
    const end = start + run.length;
    const [left, right] = [text[start - 1] ?? " ", text[end] ?? " "];
    const underscore = run.startsWith("_");
    const opener = openers.get(run);
    if (opener !== undefined && /\S/.test(left) && !(underscore && WORD_CHARACTER.test(right))) {
      openers.delete(run);
      if (run === "__" && /^[a-z]+$/.test(text.slice(opener + 2, start))) return; // __init__
      set(opener, opener + run.length, HIDDEN);
      set(start, end, HIDDEN);
      if (run === "~~") set(opener, end, STRUCK);
    } else if (
      run.length === 3 &&
      /\S/.test(left) &&
      openers.has(run.slice(1)) &&
      openers.has(run.slice(2))
    ) {
      emphasis(run.slice(2), start);
      emphasis(run.slice(1), start + 1);
    } else if (/\S/.test(right) && !(underscore && WORD_CHARACTER.test(left))) {
      const isGlob =
        run.startsWith("*") &&
        (left === "/" || (run === "*" && /[./]/.test(right)) || text[end + 1] === "*");
      if (!isGlob || (run === "**" && left !== "/" && right !== "/")) openers.set(run, start);
    }
  }

  INLINE.lastIndex = 0;
  for (let found = INLINE.exec(text); found; found = INLINE.exec(text)) {
    const { 0: token, index: start } = found;
    const end = start + token.length;
    if (token.startsWith("`")) {
      closers ??= closingTicks(text);
      const closer = closers.get(start);
      set(start, end, HIDDEN);
      if (closer === undefined) continue;
      set(end, closer, CODE);
      set(closer, closer + token.length, HIDDEN);
      INLINE.lastIndex = closer + token.length;
    } else if (token.startsWith("\\")) {
      if (!/^\\[.\\]/.test(token) || /\d/.test(text[start - 1] ?? ""))
        set(start, start + 1, HIDDEN);
    } else if (/^[*_~]/.test(token)) emphasis(token, start);
    else if (token === "|") set(start, end, block.kind === "row" ? GAP : 0);
    else if (token.endsWith("[")) {
      if (!/[\w\]]/.test(text[start - 1] ?? "")) openers.set("[", start);
    } else if (token.startsWith("]")) {
      const opener = openers.get("[");
      openers.delete("[");
      if (opener === undefined || token === "]") continue;
      set(opener, opener + (text[opener] === "!" ? 2 : 1), HIDDEN);
      set(start, end, ASIDE);
    } else if (token.startsWith("<")) {
      if (/^<\w+>$/.test(token) && /^<[A-Za-z]>$/.test(token) && /\w/.test(text[start - 1] ?? ""))
        continue; // Box<a>
      set(start, end, /^<\/?(?:br|p|li|t[dhr])\b/.test(token) ? ASIDE | GAP : ASIDE);
      if (token === "<del>" || token === "<s>") openers.set("<del>", start);
      if (token === "</del>" || token === "</s>") {
        set(openers.get("<del>") ?? end, end, STRUCK);
        openers.delete("<del>");
      }
    } else set(start, end, GAP);
  }
}

/** Marks each character of a text as prose, code or markup. */
export function readPage(text: string, code: boolean): Page {
  const page: Page = { text, blocks: splitBlocks(text, code), marks: new Uint8Array(text.length) };
  let covered = 0;
  for (const block of page.blocks) {
    // Fences and markers between blocks are asides too: a phrase may be "## Usage" or "```yaml".
    if (block.start > covered) {
      mark(
        page,
        covered,
        block.start,
        /\S/.test(text.slice(covered, block.start)) ? GAP | ASIDE : GAP,
      );
    }
    covered = block.end;
    if (block.kind !== "code") markInline(page, block);
    else {
      mark(page, block.start, block.end, CODE);
      if (text[block.end - 1] === "\\") mark(page, block.end - 1, block.end, GAP);
    }
  }
  return page;
}
