import { memoize } from "../memoize.ts";
import type { Cues, Span } from "../types.ts";
import type { Block } from "./blocks.ts";
import { isWord } from "./boundaries.ts";
import { fold } from "./fold.ts";
import { ASIDE, CODE, type Page, readPage } from "./page.ts";

// The cues that a config adds are plain phrases in any language, so no grammar applies to them.

/** How far from the phrase, in characters, such a cue may stand. */
const REACH = 60;
const CLAUSE_END = /[,;:.!?](?=\s|$)|[|—、，；：。！？]/;

const foldText = (text: string): string => fold(readPage(text, false)).text.trim();
const foldCue = memoize(foldText);

/** Whether a text holds one of some phrases as whole words, whatever its case and accents. */
export function holdsCue(text: string, cues: readonly string[] = []): boolean {
  const folded = cues.length > 0 ? foldText(text) : "";
  return cues.map(foldCue).some((cue) => {
    for (let at = folded.indexOf(cue); cue && at >= 0; at = folded.indexOf(cue, at + 1)) {
      const joinsLeft = isWord(cue[0]) && isWord(folded[at - 1]);
      if (!joinsLeft && !(isWord(cue.at(-1)) && isWord(folded[at + cue.length]))) return true;
    }
    return false;
  });
}

/** Prose alone, so that neither a cue nor a full stop is found in code or a link's target. */
function readProse({ text, marks }: Page, start: number, end: number): string {
  let prose = "";
  for (let at = start; at < end; at++)
    if (!((marks[at] as number) & (CODE | ASIDE))) prose += text[at];
  return prose.replaceAll("`", " ");
}

/**
 * Whether an added cue stands in a span's clause, or ends the line that leads to its list or code.
 */
export function isDeniedByCue(page: Page, span: Span, block: Block, cues: Cues): boolean {
  const { lead } = block;
  const leadIn =
    lead && block.kind !== "paragraph"
      ? readProse(page, Math.max(lead.start, lead.end - REACH), lead.end)
      : "";
  const pointing = /[:：]\W*$/.test(leadIn)
    ? leadIn
        .replace(/[:：]\W*$/, "")
        .split(CLAUSE_END)
        .at(-1)
    : "";
  if (holdsCue(pointing ?? "", [...(cues.before ?? []), ...(cues.after ?? [])])) return true;
  if (block.kind === "code") return false;
  const before = readProse(page, Math.max(block.start, span.start - 4 * REACH), span.start);
  const after = readProse(page, span.end, Math.min(block.end, span.end + 4 * REACH));
  return (
    holdsCue(before.slice(-REACH).split(CLAUSE_END).at(-1) ?? "", cues.before) ||
    holdsCue(after.slice(0, REACH).split(CLAUSE_END)[0] ?? "", cues.after)
  );
}
