import { pattern } from "../pattern.ts";
import { denialBefore } from "./before.ts";
import { indexOpenings } from "./cues/cue.ts";
import { LABELS, type Stance } from "./cues/labels.ts";
import { deniesSubject } from "./predicates.ts";
import { ADVICE, LOSS, PREPOSITION, START, WORD } from "./vocabulary.ts";
import { afterLast, rule, toWords } from "./words.ts";

const findLabel = indexOpenings(LABELS);
/** "v1 (deprecated)", "Callbacks (old way)", "Using a global ❌" */
const TAGGED = /^(?:\S+ ){0,4}(?:\( ([^()]*)\) |(✗ ))(?:: )?$/;

const POINTER_WORDS = "(?:this|these|the_following|those|like_so|below)_";
const POINTER = rule`${START}${POINTER_WORDS}`;
const TAKES_OBJECT = `(?:use|do|write|call|run|try|pass|set|need|want|have|support|include|offer|
  provide|
  accept|allow|cover|handle|require|recommend|commit|work)s?_`;
/** A denial whose object is still to come, as in "It does not support:". */
const DANGLING = rule`${START}(?:
  (?:not|never|no_longer)_(?:[a-z]+ly_|yet_)?(?:${TAKES_OBJECT}(?:${PREPOSITION})?(?:any_of_)?)?|
  (?:avoid|used_to|no_support_for)_(?:${WORD})?|(?:previously|formerly)_(?:,_)?(?:${WORD}){0,4}|
  you_(?:would|had_to|used_to)_(?:${WORD}){1,2}|${POINTER_WORDS}(?:${WORD}){0,3})$|
  ^(?:so_)?(?:instead_of|rather_than)_(?:[a-z]+ing_)?$`;
/** In "use Y instead of X, like this:" the denial has its object, and the code shows the advice. */
const HAS_ITS_OBJECT = rule`${START}(?:instead_of|rather_than|without|no)_(?!(?:[a-z]+ing_(?:it_|
  something_)?)?(?:like_)?
  (?:${POINTER_WORDS}|$)|support_for_$|longer_)|${START}(?:not|never|avoid)_.*(?:§_|,_)`;
const THESE_THINGS = rule`^(?:the_following|these|this)_(?:${WORD}){0,3}?(?=is|are|was|were|has|
  have|will|does|do|no_|should)`;
const TO_REPLACE = pattern()`(?:^|, )(?:(?:replace|remove)(?: this| these)?|change (?:this|from)|
    (?:go|
  switch|migrate) from(?: this)?) $`;
/** "Don't cache this" says what the code is for, and nothing against it. */
const STATES_PURPOSE = pattern()`\b(?:not|never) (?!(?:do|use|write|call|run|try|copy|support|
  recommend|like) )\S+ (?:this|these) $`;
const REASSURES = rule`${START}not_(?:(?:worry|work|required|needed)_$|${LOSS})|^(?:if|when)_`;

function openingStance(words: string): Stance | undefined {
  if (/^[✓✗]/.test(words)) return words.startsWith("✓") ? "endorsed" : "warned-against";
  return findLabel(words);
}

/** A short label's stance, as of "Before (v1):" or "❌ Wrong". */
export function labelStance(words: string): Stance | undefined {
  const bare = words.replace(/\( [^()]*\) /g, "").replace(/^\d+ [.)] /, "");
  const [, bracket, cross] = TAGGED.exec(words) ?? [];
  return openingStance(bare) ?? openingStance(bracket ?? cross ?? "");
}

/**
 * The stance of a title that ends a fence's first line or a tab's tag: `title="Before"`, `[Old]`.
 */
export function titleStance(markup: string): Stance | undefined {
  const [, quoted, bracketed] =
    /\b(?:title|label)="([^"]{1,40})"[^<>]*>?$| \[([^\]]{1,40})\]$/.exec(markup) ?? [];
  const title = quoted ?? bracketed;
  return title ? labelStance(toWords(title)) : undefined;
}

/** What a clause that points ahead says of the thing that it points at. */
function pointedStance(clause: string, introduces: boolean): Stance | undefined {
  if (TO_REPLACE.test(clause)) return "old-way";
  const subject = THESE_THINGS.exec(clause)?.[0];
  if (/^this is not (?:required|needed|necessary) $/.test(clause)) return undefined;
  if (subject) return deniesSubject(clause.slice(subject.length));
  if (REASSURES.test(clause) || HAS_ITS_OBJECT.test(clause)) return undefined;
  if (!introduces && (STATES_PURPOSE.test(clause) || !/\b(?:this|following|these) $/.test(clause)))
    return undefined;
  // What follows such a clause is the "now" that its past tense waits for.
  const denial = denialBefore({ before: clause, after: "", next: "now " });
  const tellsOfThePast =
    denial === "old-way" &&
    /\b(?:was|were|had|would|looked|wrote|used|called|versions?) /.test(clause);
  return tellsOfThePast || DANGLING.test(clause) ? denial : undefined;
}

/** The stance of a label, or of a sentence that points at what follows it. */
export function leadStance(words: string): Stance | undefined {
  const whole = words.replace(/[.:!] $/, "");
  const sentence = afterLast(whole, /(?<![^ ])[.!?] /g);
  if (/\binstead (?!of )/.test(sentence)) return "endorsed";
  const introduces = words.endsWith(": ");
  // "Deprecated, so use this:" opens as a label and is none.
  const isLabel =
    (introduces || sentence === whole) && !rule`[,—:;]_(?:so_|just_)?${ADVICE}`.test(sentence);
  const label = isLabel ? labelStance(sentence) : undefined;
  if (label || (!introduces && !POINTER.test(sentence))) return label;
  return pointedStance(afterLast(sentence, /(?<![^ ])(?:[;—]|:(?! $)|but|so(?! $)) /g), introduces);
}

const REMOVALS = rule`${START}(?:(?:is|are|was|were|been|be|we|have|[0-9v][^_]*)_(?:[a-z]+ly_|now_|
  also_)?
  (?:remove[sd]|deprecate[sd]|dropped|drops)_|no_longer_(?:be_)?(?:[a-z]+ed|available|exists?)_)`;
const NAMES_SUCCESSORS = rule`${START}(?:not|instead|use|favou?r|replaced|added|new|except|still|
  remains?|if|when|from_the_following)_`;

/** Whether the last sentence above a list of names says that they are gone, in whatever words. */
export function announcesRemovals(words: string): boolean {
  const sentence = afterLast(words.replace(/[.:] $/, ""), /(?<![^ ])[.!?] /g);
  return REMOVALS.test(sentence) && !NAMES_SUCCESSORS.test(sentence);
}
