import { memoize } from "../memoize.ts";
import type { Span } from "../types.ts";
import { denialAfter } from "./after.ts";
import { denialBefore } from "./before.ts";
import type { Sentence } from "./cues/cue.ts";
import type { Stance } from "./cues/labels.ts";
import { leadStance } from "./labels.ts";
import { ADVICE, type Denial, LOSS, START } from "./vocabulary.ts";
import { afterLast, rule } from "./words.ts";

const SENTENCE_END = /(?<![^ ])[.!?|] /g;
/**
 * Under "Common mistakes", an item may go on to say what is right, or be about leaving the right
 * thing out.
 */
const LEAVES_THE_BAD = rule`${START}(?:${LOSS}|(?:not|no|without|instead|rather|because|since|so|
  but|than|before|after|until|unless|when|should|must|is|are|will|requires?|needs?|always|make_sure|
  favou?r_of|(?:replaced|superseded)_(?:by|with)|renamed_to)_|[;—→✓(.]_|[,:]_${ADVICE})`;
const OPENS_LIST = /^(?:(?:, |or |and )+§ )*/;

/** Whether a bad label still covers a phrase that has these words between them. */
export const staysUnderLabel = (words: string): boolean =>
  !LEAVES_THE_BAD.test(words.replace(/^✗ (?:do not|never|no) /, ""));

/** Cuts the words on each side of a phrase down to its sentence. */
export function cutSentence(before: string, after: string): Sentence {
  const [own = "", next = ""] = after.split(/(?<=(?:^| )[.!?|] )/, 2);
  return {
    before: afterLast(before, SENTENCE_END),
    after: own.replace(/\| $/, ". "),
    next: own.endsWith("| ") ? "" : next,
  };
}

/** A label in the phrase's own sentence: "Wrong: X", "❌ X". */
function inlineLabel(before: string): Stance | undefined {
  const mark = Math.max(before.lastIndexOf("✗ "), before.lastIndexOf("✓ "));
  const colon = before.lastIndexOf(": ");
  const from = colon > mark ? colon + 2 : mark + 2;
  if (Math.max(mark, colon) < 0 || !staysUnderLabel(before.slice(from))) return undefined;
  // "Removed: `a` in X" is about `a`.
  if (/(?:§ (?:\S+ )?(?:in|on|from|of)|during) (?:the )?$/.test(before.slice(from)))
    return undefined;
  // "Deprecated: use X" names the way out.
  const pointsAway = /\b(?:deprecated|removed|obsolete|invalid|unsupported|not supported) /.test(
    before.slice(0, from),
  );
  if (pointsAway && rule`^${ADVICE}`.test(before.slice(from))) return undefined;
  const stance =
    colon > mark
      ? leadStance(afterLast(before.slice(0, from), /(?<![^ ])(?:;|:(?! $)) /g))
      : undefined;
  if (stance || mark < 0 || (colon > mark && !staysUnderLabel(before.slice(mark, colon))))
    return stance;
  return before[mark] === "✓" ? "endorsed" : "warned-against";
}

function judgeSentence(sentence: Sentence): Stance | undefined {
  const denial: Denial | undefined = denialBefore(sentence) ?? denialAfter(sentence);
  if (denial) return denial;
  if (/^(?:[a-z]+ )?instead (?!of )/.test(sentence.after)) return "endorsed";
  return /^✓ (?:[.,;] |$)/.test(sentence.after.replace(OPENS_LIST, ""))
    ? "endorsed"
    : inlineLabel(sentence.before);
}

const judgeJoined = memoize((joined: string): Stance | undefined => {
  const [before = "", after = "", next = ""] = joined.split("\n");
  return judgeSentence({ before, after, next });
});

/**
 * What a sentence itself says of a phrase in it. Trials and docs repeat their sentences, so it is
 * remembered.
 */
export function sentenceStance({ before, after, next }: Sentence): Stance | undefined {
  return judgeJoined(`${before}\n${after}\n${next}`);
}

/**
 * Widens a span to the name that it is part of, so that `client.` and `()` are not read as its
 * sentence.
 */
export function wholeName(text: string, { start, end }: Span, limits: Span): Span {
  const left = /[\w@/.$-]*$/.exec(text.slice(Math.max(limits.start, start - 40), start))?.[0] ?? "";
  const right =
    /^(?:[\w/@=-]|\.\w)*(?:\([^()\n]*\))?/.exec(
      text.slice(end, Math.min(limits.end, end + 80)),
    )?.[0] ?? "";
  return { start: start - left.length, end: end + right.length };
}
