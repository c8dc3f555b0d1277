import { pattern } from "../pattern.ts";
import type { Span } from "../types.ts";
import { type Block, blockAt } from "./blocks.ts";
import type { Stance } from "./cues/labels.ts";
import { CODE, type Page } from "./page.ts";
import { cutSentence } from "./prose-stance.ts";
import { WINDOW, wordsAt } from "./words.ts";

// A text that retires a thing goes on to speak of it, and that is no advice to use it.

/** How far from its retirement, in characters, a name is still taken for the retired thing. */
const REACH = 4000;
const RETIRES =
  /deprecat|remov|obsolete|renamed|replaced|dropped|drops|eliminated|no longer|is now/i;
const INSTRUCTS = pattern()`(?:^|, |: |\b(?:can|should|must|need to|just|and|also|then|still|
    please) )
  (?:use|call|pass|set|import|run|add|install|try|keep) (?:\S+ ){0,3}$`;
const IS_CURRENT = /^(?:\S+ ){0,3}(?:now(?! an alias)|recommended) /;

export interface Judged extends Span {
  stance: Stance | undefined;
}

function readAround(
  page: Page,
  { start, end }: Span,
  block: Block,
): ReturnType<typeof cutSentence> {
  return cutSentence(
    wordsAt(page, Math.max(block.start, start - WINDOW), start),
    wordsAt(page, end, Math.min(block.end, end + WINDOW)),
  );
}

/** A plain word may name another thing each time, where an identifier names one. */
export const isName = ({ text, marks }: Page, { start, end }: Span, phrase: string): boolean =>
  Boolean((marks[start] ?? 0) & CODE) ||
  text[end] === "(" ||
  /\w[_.(]|[a-z][A-Z]|^[@-]/.test(phrase);

/** Whether an occurrence says or shows that its thing is gone, or that another takes its place. */
export function isRetirement(page: Page, judged: Judged): boolean {
  const block = blockAt(page.blocks, judged.start);
  if (!block) return false;
  if (block.kind === "code") return judged.stance === "old-way";
  if (judged.stance === undefined || judged.stance === "endorsed") return false;
  const { before, after } = readAround(page, judged, block);
  if (judged.stance === "displaced") return /\b(?:of|than|using) (?:the |an? )?$/.test(before);
  if (judged.stance !== "old-way")
    return /no longer (?!required|needed|necessary|need )(?:\S+ ){0,5}$/.test(before);
  return block.kind === "heading" || RETIRES.test(before + after);
}

function findHeading(block: Block): Block | undefined {
  let above: Block | undefined = block;
  while (above && above.kind !== "heading" && block.start - above.start <= REACH)
    above = above.previous;
  return above?.kind === "heading" ? above : undefined;
}

/** The stance that a retirement nearby gives to an occurrence which has none of its own. */
export function judgeMention(
  page: Page,
  span: Span,
  phrase: string,
  retirements: Judged[],
): Stance | undefined {
  const block = blockAt(page.blocks, span.start);
  // `sendfile` may have been retired for `sendFile`.
  const isRespelt = ({ start, end }: Span): boolean => {
    const length = Math.min(end - start, span.end - span.start);
    const [old, own] = [start, span.start].map((at) => page.text.slice(at + 1, at + length));
    return old !== own && old?.toLowerCase() === own?.toLowerCase();
  };
  const inReach = retirements.filter(({ start }) => Math.abs(start - span.start) <= REACH);
  if (!block || inReach.length === 0) return undefined;
  const respelt = inReach.find((one) => isRespelt(one) && page.text.startsWith(phrase, one.start));
  if (respelt) return respelt.stance;
  const heading = findHeading(block);
  // Old code shows many names besides the one that is retired, so it speaks for its section only.
  const near = inReach.filter((one) => {
    const own = blockAt(page.blocks, one.start);
    return !isRespelt(one) && (own?.kind !== "code" || findHeading(own) === heading);
  });
  const headed = near.find(({ start }) => blockAt(page.blocks, start) === heading);
  if (headed || block.kind === "code" || near.length === 0) return headed?.stance;
  const { before, after } = readAround(page, span, block);
  // Old code alone may only show an old way to use it, where prose goes on to describe it.
  const isDescribed =
    block.kind === "paragraph" &&
    /^(?:the )?$/.test(before) &&
    near.every(({ start }) => blockAt(page.blocks, start)?.kind === "code");
  return isDescribed || INSTRUCTS.test(before) || IS_CURRENT.test(after)
    ? undefined
    : near[0]?.stance;
}
