import { denialBefore } from "./before.ts";
import { deniesSubject } from "./predicates.ts";
import {
  ADVICE,
  BAD,
  BAD_THING,
  type Denial,
  LOSS,
  OLDER,
  PREPOSITION,
  RETIRED,
  START,
  VERSION,
  WORD,
} from "./vocabulary.ts";
import { afterLast, rule, toWords } from "./words.ts";

/** What a label says of the list, code or column under it. */
export type Stance = Denial | "endorsed";

const KIND = `(?:way|approach|api|syntax|code|style|usage|example|version|name|config|configuration|method|option|flag|
  pattern|form|format|command|feature|behaviou?r|import|setting|key|value|one|practice|platform|endpoint|package|call)s?_`;
const END = rule`^(?:${KIND}|v?\d[^_]*_)*(?:[,:.!—]|$|in_${VERSION}|since_|as_of_)`;
/** How each kind of label opens. `END` must follow, so that "Before you start" is none. */
const LABELS: [Stance, RegExp][] = [
  [
    "endorsed",
    rule`^(?:the_)?(?:after|new|now|good|correct|right|better|best|do_this|do|instead|recommended|preferred|current|fix|
      fixed|solution|replacement|supported|ok|modern|reality|fact|use_instead|use|to)_`,
  ],
  [
    "old-way",
    rule`^(?:the_)?(?:${OLDER}|${RETIRED}|(?:before|prior_to)_${VERSION}|(?:before|previously|formerly|was|removed|dropped)_|
      no_longer_${WORD})|^v\d[^_]*_and_(?:earlier|older|below)_`,
  ],
  [
    "denied",
    rule`^(?:what_)?(?:(?:is_|currently_)?not_(?:yet_|currently_)?(?:supported|available|included|recommended|allowed|
      implemented|needed|required|working)|(?:does|will)_not_work|fails|typeerror|referenceerror|syntaxerror|non-goals|
      out_of_scope)_`,
  ],
  [
    "warned-against",
    rule`^(?:(?:${WORD}){1,2}(?:to_avoid|not_to_do|not_to_use)_|(?:the_)?(?!false)${BAD}|don'ts_|
      (?:avoid|never|do_not|not|instead_of)_(?:(?:do|use|write)_)?(?:this_|these_)?|
      (?:(?:common|frequent|typical|some|a|known)_)*${BAD_THING})`,
  ],
];
/** "v1 (deprecated)", "Callbacks (old way)", "Using a global ❌" */
const TAGGED = /^(?:\S+ ){0,4}(?:\( ([^()]*)\) |(✗ ))(?:: )?$/;

const POINTER = rule`${START}(?:this|these|the_following|those|like_so|below)_`;
/** A denial whose object is still to come, as in "It does not support:". */
const DANGLING = rule`${START}(?:(?:not|never|no_longer)_(?:[a-z]+ly_|yet_)?(?:${WORD})?(?:${PREPOSITION})?(?:any_of_)?|
  (?:instead_of|rather_than|avoid|used_to|no_support_for)_(?:${WORD})?|(?:previously|formerly)_(?:,_)?(?:${WORD}){0,4}|
  you_(?:would|had_to|used_to)_(?:${WORD}){1,2}|${POINTER}(?:${WORD}){0,2})$`;
const THESE_THINGS = rule`^(?:the_following|these|this)_(?:${WORD}){0,3}?(?=is|are|was|were|has|have|will|does|do|no_|should)`;
const TO_REPLACE =
  /^(?:(?:replace|remove)(?: this| these)?|change (?:this|from)|(?:go|switch|migrate) from(?: this)?) $/;
/** "Don't cache this" says what the code is for, and nothing against it. */
const STATES_PURPOSE =
  /\b(?:not|never) (?!(?:do|use|write|call|run|try|copy|support|recommend|like) )\S+ (?:this|these) $/;
const REASSURES = rule`${START}not_(?:(?:worry|work|required|needed)_$|${LOSS})|^(?:if|when)_`;

function openingStance(words: string): Stance | undefined {
  if (/^[✓✗]/.test(words)) return words.startsWith("✓") ? "endorsed" : "warned-against";
  return LABELS.find(([, pattern]) => {
    const opening = pattern.exec(words)?.[0];
    return opening !== undefined && END.test(words.slice(opening.length));
  })?.[0];
}

/** A short label's stance, as of "Before (v1):" or "❌ Wrong". */
export function labelStance(words: string): Stance | undefined {
  const bare = words.replace(/\( [^()]*\) /g, "").replace(/^\d+ [.)] /, "");
  const [, bracket, cross] = TAGGED.exec(words) ?? [];
  return openingStance(bare) ?? openingStance(bracket ?? cross ?? "");
}

/** The stance of a title that ends a fence's first line or a tab's tag: `title="Before"`, `[Old]`. */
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
  if (subject) return deniesSubject(clause.slice(subject.length));
  if (REASSURES.test(clause)) return undefined;
  if (!introduces && (STATES_PURPOSE.test(clause) || !/\b(?:this|following|these) $/.test(clause)))
    return undefined;
  // What follows such a clause is the "now" that its past tense waits for.
  const denial = denialBefore({ before: clause, after: "", next: "now " });
  const tellsOfThePast =
    denial === "old-way" && /\b(?:was|were|had|would|looked|wrote|used|called) /.test(clause);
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
  return pointedStance(afterLast(sentence, /(?<![^ ])(?:[;—]|but|so(?! $)) /g), introduces);
}
