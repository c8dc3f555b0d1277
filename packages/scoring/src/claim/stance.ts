import { pattern } from "../pattern.ts";
import type { Cues, Span } from "../types.ts";
import { isDeniedByCue } from "./added-cues.ts";
import { takesBack } from "./after.ts";
import { type Block, blockAt } from "./blocks.ts";
import { codeStance } from "./code-stance.ts";
import type { Stance } from "./cues/labels.ts";
import { announcesRemovals, labelStance, leadStance, titleStance } from "./labels.ts";
import { readOutline } from "./outline-stance.ts";
import { ASIDE, CODE, type Page, STRUCK } from "./page.ts";
import { cutSentence, sentenceStance, staysUnderLabel, wholeName } from "./prose-stance.ts";
import { tableStance } from "./table-stance.ts";
import { WINDOW, wordsAt } from "./words.ts";

const MAX_NESTING = 4;
/** "The X option" or "Old name (X)". Any longer heading names more than what is deprecated. */
const NAMES_ENTRY = pattern()`^(?:the |using |(?:\S+ ){1,3}\( |(?:§ (?:, |and )*)+)?¤ (?:(?:, |
  and )*§ )*(?:(?!instead|in |for )\S+ ){0,2}$`;
const RENAMING = /\b(?:renam|migrat|upgrad|breaking|deprecat|replac|chang(?:ed|es)|convert|v\d)/i;

const MOVES_ON =
  /\b(?:instead|now|new|replac|migrat|switch|should|prefer|favou?r|place|still|use |upgrad|renam)/;

/** A name, where a value would be a number or a string: "`size` is now `10`". */
const NEW_NAME = /^`* is now \[?`+(?!true|false|null|none|undefined)(?:--)?[a-z@]/i;

const opening = (page: Page, { start, end }: Block): string =>
  wordsAt(page, start, Math.min(end, start + WINDOW));

const NAME_ENDS = /^(?:(?:, |and |or )*§ )*(?:[a-z]+ )?(?:$|\( |\. $)/;

const readEnding = (page: Page, { start, end }: Block): string =>
  wordsAt(page, Math.max(start, end - 2 * WINDOW), end);

function readLead(page: Page, { kind, start, end }: Block): Stance | undefined {
  const from = Math.max(start, end - WINDOW);
  const words = wordsAt(page, from, end);
  if (kind === "heading") return labelStance(words);
  return (
    (page.text[end - 1] === ">" ? titleStance(page.text.slice(from, end)) : undefined) ??
    leadStance(words)
  );
}

/** The span with the rest of its inline code, link target or name. */
function widen(page: Page, span: Span, block: Block): Span {
  const inside = (at: number): boolean => Boolean((page.marks[at] ?? 0) & (CODE | ASIDE));
  let { start, end } = wholeName(page.text, span, block);
  while (start > Math.max(block.start, span.start - WINDOW) && inside(start) && inside(start - 1))
    start--;
  while (end < Math.min(block.end, span.end + WINDOW) && inside(end - 1) && inside(end)) end++;
  return { start, end };
}

/**
 * All that the rules read: from the full stop before a span to the end of the sentence after its
 * own.
 */
function surroundings({ text, marks }: Page, span: Span, block: Block): Span {
  const endsSentence = (at: number): boolean =>
    text[at] === "." && marks[at] === 0 && /^[^.]{2}\. [A-Z]$/.test(text.slice(at - 2, at + 3));
  const first = Math.max(block.start, span.start - WINDOW);
  const last = Math.min(block.end, span.end + WINDOW);
  if (block.kind === "row") return { start: first, end: last };
  let start = Math.max(first, span.start);
  let end = Math.min(last, span.end);
  while (start > first && !endsSentence(start)) start--;
  for (let stops = 0; end < last && stops < 2; end++) if (endsSentence(end)) stops++;
  return { start, end };
}

/** Judges spans of one page. What a label says is worked out once. */
export function stanceReader(page: Page, cues?: Cues): (span: Span) => Stance | undefined {
  const leads = new Map<Block, Stance | undefined>();
  const inCode = codeStance(page);
  const outline = readOutline(page.text);

  function judgeLead(lead: Block): Stance | undefined {
    if (!leads.has(lead)) {
      const plain = lead.kind === "code" || lead.kind === "row";
      leads.set(lead, plain ? undefined : readLead(page, lead));
    }
    return leads.get(lead);
  }

  /** A reference page heads each entry with its name, and gives its status below or further up. */
  function judgeHeading({ start, end }: Span, heading: Block): Stance | undefined {
    const around = `${wordsAt(page, heading.start, start)}¤ ${wordsAt(page, end, heading.end)}`;
    return NAMES_ENTRY.test(around) && outline.headsDeprecatedSection(start)
      ? "old-way"
      : undefined;
  }

  /** Renaming is the subject of a block's own words, of its list, or of its section. */
  function isAboutRenaming({ start, end }: Span, block: Block): boolean {
    const texts = [page.text.slice(Math.max(0, start - WINDOW), end + WINDOW)];
    for (let lead = block.lead; lead && texts.length <= MAX_NESTING; lead = lead.lead)
      texts.push(page.text.slice(lead.start, Math.min(lead.end, lead.start + WINDOW)));
    return texts.some((text) => RENAMING.test(text));
  }

  /** What the labels above a block say of it. */
  function inherited(block: Block): Stance | undefined {
    let lead = block.lead;
    if (block.kind === "paragraph") {
      // Prose under a label explains as often as it shows, so it inherits only where it turns to
      // nothing better.
      const words = opening(page, block);
      const stance = lead && judgeLead(lead);
      if (!stance) return undefined;
      const describesOld =
        stance === "old-way" && lead?.kind === "heading" && !MOVES_ON.test(words);
      return describesOld || /^(?:§ )+(?:\. )?$/.test(words) ? stance : undefined;
    }
    for (let depth = 0; lead && depth < MAX_NESTING; depth++) {
      const stance = judgeLead(lead);
      if (!stance && lead.kind === "paragraph") return inherited(lead);
      if (stance || lead.kind !== "item" || block.kind === "code") return stance;
      lead = lead.lead;
    }
    return undefined;
  }

  function inProse(span: Span, block: Block): Stance | undefined {
    const { start, end } = widen(page, span, block);
    if (/^-free\b/.test(page.text.slice(span.end, span.end + 6))) return "denied";
    const around = surroundings(page, { start, end }, block);
    const before = wordsAt(page, around.start, Math.max(block.start, start));
    const after = wordsAt(page, Math.min(end, block.end), around.end);
    const sentence = cutSentence(before, after);
    if (sentence.next === "" && sentence.after.endsWith("? ") && block.next)
      sentence.next = opening(page, block.next);
    const own = sentenceStance(sentence);
    // Under "Common mistakes", "Not calling X" asks for X.
    if (own && /^(?:✗ )?(?:not|never) \S+ing /.test(before)) {
      if (before.startsWith("✗") || inherited(block) === "warned-against") return undefined;
    }
    if (own) return own;

    const mapsOn =
      /^→ § /.test(after) || (before === "" && after.startsWith("→ ") && block.kind === "item");
    if ((mapsOn || NEW_NAME.test(page.text.slice(end, end + 30))) && isAboutRenaming(span, block))
      return "old-way";
    if (block.kind === "heading") return judgeHeading({ start, end }, block);
    if (block.kind === "row") {
      const stance = tableStance(page, block, start);
      if (stance || before.split("| ").length > 2) return stance;
    }
    // A list's entry may give its status last.
    if (block.kind === "item" && before === "" && /\( deprecated [,.):]/.test(after))
      return "old-way";
    const listsNames =
      block.kind === "item" && /^(?:§ (?:, |and |or )*)*$/.test(before) && NAME_ENDS.test(after);
    if (listsNames && block.lead && announcesRemovals(readEnding(page, block.lead)))
      return "old-way";
    const explains =
      before.includes(": ") || /^(?:must|is required|needs?|requires?|should) /.test(after);
    return staysUnderLabel(before) && !explains ? inherited(block) : undefined;
  }

  function inListing(span: Span, block: Block): Stance | undefined {
    const own =
      inCode(span, block) ?? titleStance(block.listing?.language ?? "") ?? inherited(block);
    if (own !== "warned-against" && outline.isOldVersion(span.start)) return "old-way";
    const following = block.listing?.last?.next;
    if (own || following?.kind !== "paragraph") return own;
    // "This no longer works:" is about the next listing.
    const [first = ""] = opening(page, following).split(/(?<= [.!?] )/, 1);
    return first.endsWith(": ") ? undefined : takesBack(first);
  }

  return (span: Span): Stance | undefined => {
    if ((page.marks[span.start] ?? 0) & STRUCK) return "old-way";
    const block = blockAt(page.blocks, span.start);
    if (!block || span.start >= block.end || span.end <= block.start) return undefined;
    if (cues && isDeniedByCue(page, span, block, cues)) return "denied";
    return block.kind === "code" ? inListing(span, block) : inProse(span, block);
  };
}
