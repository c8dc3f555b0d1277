import type { Span } from "../types.ts";
import { takesBack } from "./after.ts";
import type { Block } from "./blocks.ts";
import type { Stance } from "./cues/labels.ts";
import { labelStance, leadStance } from "./labels.ts";
import type { Page } from "./page.ts";
import { cutSentence, sentenceStance, wholeName } from "./prose-stance.ts";
import { commentWords, WINDOW } from "./words.ts";

const COMMENT =
  /(?:^|\s|(?<=[;,)}])(?=\/\/))(?:\/\/+|#+(?=\s)|\/\*+|<!--)|^(?:--|\*|;+)(?=\s)|^#(?![!\w[])/;
/** How many lines below it a comment may speak for. */
const COMMENT_REACH = 15;
const MAX_LINE_LENGTH = 1000;
const UNINSTALLS = /\b(?:npm|pnpm|yarn|bun|pip|uv|cargo) (?:uninstall|remove|rm) [^&;|]*$/;

/** Where a line's comment starts, and what it says of the code that it goes with. */
interface Comment {
  start: number;
  alone: boolean;
  stance: Stance | undefined;
  /** A doc comment's `@deprecated`, which speaks for one declaration alone. */
  tag?: boolean;
}

function readComment({ text }: Page, line: Block): Comment | undefined {
  const source = text.slice(line.start, Math.min(line.end, line.start + MAX_LINE_LENGTH));
  const opener = COMMENT.exec(source);
  if (!opener) return undefined;
  const from = opener.index + opener[0].length;
  const said = source.slice(from, from + WINDOW);
  const alone = opener.index === 0;
  const tag = /^\s*@deprecated\b/.test(said);
  if (tag || said.includes("[!code --"))
    return { start: line.start + from, alone, stance: "old-way", tag };
  const words = commentWords(said);
  // "Old: foo()" holds its own example, and is no label for the code beside it.
  const shows =
    /^(?:was|old|before|previously|formerly|not|instead of) : \S*(?:[§(._=-]|\d|$)/.test(words) &&
    !words.endsWith(": ");
  const stance = shows
    ? undefined
    : (labelStance(words) ?? (alone ? leadStance(words) : undefined) ?? takesBack(words));
  return { start: line.start + from, alone, stance };
}

/** Starlight's code blocks name their removed lines after the fence: `del={1,4-6}`. */
function isMarkedDeleted(info: string, line: number): boolean {
  const ranges = /\bdel=\{([\d, -]+)\}/.exec(info)?.[1]?.split(",") ?? [];
  return ranges.some((range) => {
    const [first = 0, last = first] = range.split("-").map(Number);
    return first <= line && line <= last;
  });
}

/** Svelte's docs mark removed code as `---old()---`. */
const isStruckOut = (before: string): boolean => before.split(/(?<!-)---(?!-)/).length % 2 === 0;

/** Judges spans in a page's listings, by diff marks and comments. */
export function codeStance(page: Page): (span: Span, line: Block) => Stance | undefined {
  const { text } = page;
  const comments = new Map<Block, Comment | undefined>();
  function commentOn(line: Block): Comment | undefined {
    if (!comments.has(line)) comments.set(line, readComment(page, line));
    return comments.get(line);
  }

  function fromAbove(line: Block): Stance | undefined {
    let below = line;
    let parted = false;
    let pastCode = false;
    for (let count = 0; count < COMMENT_REACH; count++) {
      const above = below.previous;
      if (!above || above.listing !== line.listing) return undefined;
      parted ||= below.afterBlank;
      const comment = commentOn(above);
      if (comment?.alone && comment.tag) return pastCode || parted ? undefined : comment.stance;
      pastCode ||=
        !comment?.alone &&
        !/^(?:@|\*\/?$)/.test(text.slice(above.start, Math.min(above.end, above.start + 3)));
      // Across a blank line, only the first half of a before-and-after pair still speaks.
      if (comment?.alone && comment.stance)
        return !parted || pairedBelow(line) ? comment.stance : undefined;
      if (comment?.alone && above.afterBlank) return undefined;
      below = above;
    }
    return undefined;
  }

  function pairedBelow(line: Block): boolean {
    let below = line.next;
    for (let count = 0; below && below.listing === line.listing && count < COMMENT_REACH; count++) {
      const comment = commentOn(below);
      if (comment?.alone && comment.stance) return comment.stance === "endorsed";
      below = below.next;
    }
    return false;
  }

  return (span: Span, line: Block): Stance | undefined => {
    const { language = "", adds } = line.listing ?? {};
    const removal = text[line.start] === "-" && text[line.start + 1] !== "-";
    if (removal && (/^(?:diff|patch)/.test(language) || (adds && language !== "file")))
      return "old-way";
    if (isMarkedDeleted(language, line.number ?? 0)) return "old-way";
    if (text[line.start] === "+" && adds) return "endorsed";
    const mark = /^(?:(✅|✓)|❌|✗)/.exec(text.slice(line.start, line.start + 1));
    if (mark) return mark[1] ? "endorsed" : "warned-against";

    const before = text.slice(Math.max(line.start, span.start - WINDOW), span.start);
    if (UNINSTALLS.test(before) || isStruckOut(before)) return "old-way";

    const comment = commentOn(line);
    if (!comment || span.start < comment.start) return comment?.stance ?? fromAbove(line);
    const { start, end } = wholeName(text, span, { start: comment.start, end: line.end });
    const said = commentWords(text.slice(Math.max(comment.start, start - WINDOW), start));
    const after = commentWords(text.slice(end, Math.min(line.end, end + WINDOW)));
    return sentenceStance(cutSentence(said, after)) ?? (said === "" ? fromAbove(line) : undefined);
  };
}
