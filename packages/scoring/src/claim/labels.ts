import { deniesSubject } from "./after.ts";
import { denialBefore } from "./before.ts";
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
import { afterLast, rule } from "./words.ts";

/** What a label says of the list, code or column under it. */
export type Stance = Denial | "endorsed";

const KIND = `(?:way|approach|api|syntax|code|style|usage|example|version|name|config|configuration|method|option|flag|
  pattern|form|format|command|feature|behaviou?r|import|setting|key|value|one|practice|platform|endpoint|package|call)s?_`;
const END = rule`(?:${KIND}|${VERSION}){0,2}(?:[,:.!—]|$|in_${VERSION}|since_|as_of_)`;
const LABELS: [Stance, RegExp][] = [
  [
    "endorsed",
    rule`^(?:✓|(?:the_)?(?:after|new|now|good|correct|right|better|best|do|do_this|instead|recommended|preferred|current|fix|fixed|solution|replacement|supported|ok|modern|reality|fact|use|use_instead|to)_${END})`,
  ],
  [
    "old-way",
    rule`^(?:the_)?(?:${OLDER}|${RETIRED}|(?:before|previously|formerly|was|removed|dropped)_|(?:before|prior_to)_(?:version_)?${VERSION}|no_longer_${WORD})${END}|^v\d[^_]*_(?:and_(?:earlier|older|below)|only_,_removed)`,
  ],
  [
    "warned-against",
    rule`^(?:✗|(?:the_)?(?:${BAD}|(?:avoid|never|do_not|do_nots|not|instead_of)_(?:(?:do|use|write)_)?(?:this_|these_)?)${END}|(?:(?:common|frequent|typical|some|a|known)_)*${BAD_THING}(?:to_avoid_)?${END}|(?:${WORD}){1,2}(?:to_avoid|not_to_(?:do|use))_${END}|do_not_s_)`,
  ],
  [
    "denied",
    rule`^(?:(?:what_is_|currently_)?not_(?:yet_|currently_)?(?:supported|available|included|recommended|allowed|implemented|needed|required|working)_|(?:does|will)_not_work_|(?:fails|typeerror|referenceerror|syntaxerror|non-goals|out_of_scope)_)${END}`,
  ],
];
const POINTER = rule`${START}(?:this|these|the_following|those|like_so|below)_`;
const DANGLING = rule`${START}(?:(?:not|never|no_longer)_(?:[a-z]+ly_|yet_)?(?:${WORD})?(?:${PREPOSITION})?(?:any_of_)?|(?:instead_of|rather_than|avoid|used_to|no_support_for)_(?:${WORD})?|(?:previously|formerly)_(?:,_)?(?:${WORD}){0,4}|you_(?:would|had_to|used_to)_(?:${WORD}){1,2}|${POINTER}(?:${WORD}){0,2})$`;
const TURNS_TO_ADVICE = rule`${START}(?:instead_(?!of)|${ADVICE}(?:this|the_following)_instead)`;
const RETIRED_THINGS = rule`^(?:the_following|these|this)_(?:${WORD}){0,3}?(?=is|are|was|were|has|have|will|does|do|no_|should)`;

/** A short label's stance, as of "Before (v1):" or "❌ Wrong". */
export function labelStance(words: string): Stance | undefined {
  const bare = words.replace(/\( [^()]*\) /g, "").replace(/^(?:\d+ [.)] )/, "");
  const stance = LABELS.find(([, pattern]) => pattern.test(bare))?.[0];
  if (stance) return stance;
  // "v1 (deprecated)", "Callbacks (old way)", "Using a global ❌"
  const tag = /^(?:\S+ ){0,4}(?:\( ([^()]*)\) |(✗ ))(?:: )?$/.exec(words);
  return tag ? LABELS.find(([, pattern]) => pattern.test(tag[1] ?? tag[2] ?? ""))?.[0] : undefined;
}

/** The stance of a label, or of a sentence that points at what follows, as "It does not support:" does. */
export function leadStance(words: string): Stance | undefined {
  const sentence = afterLast(words.replace(/[.:!] $/, ""), /(?<![^ ])[.!?] /g);
  if (TURNS_TO_ADVICE.test(sentence)) return "endorsed";
  const introduces = words.endsWith(": ");
  // "Deprecated, so use this:" opens as a label and is none.
  const turns = /[,—:;] /.test(sentence) && rule`[,—:;]_(?:so_|just_)?${ADVICE}`.test(sentence);
  const label = turns || (!introduces && sentence !== words.replace(/[.!] $/, "")) ? undefined : labelStance(sentence);
  if (label) return label;
  if (!introduces && !POINTER.test(sentence)) return undefined;
  const clause = afterLast(sentence, /(?<![^ ])(?:[;—]|but|so(?! $)) /g);
  if (
    /^(?:(?:replace|remove)(?: this| these)?|change (?:this|from)|(?:go|switch|migrate) from(?: this)?) $/.test(clause)
  )
    return "old-way";
  // "Don't cache this" says what the code is for, and nothing against it.
  if (
    /\b(?:not|never) (?!(?:do|use|write|call|run|try|copy|support|recommend|like) )\S+ (?:this|these) $/.test(clause) &&
    !introduces
  )
    return undefined;
  const subject = RETIRED_THINGS.exec(clause)?.[0];
  if (subject) return deniesSubject(clause.slice(subject.length));
  if (/\bnot (?:worry|work|required|needed) $|^(?:if|when) /.test(clause) || rule`${START}not_${LOSS}`.test(clause))
    return undefined;
  const denial =
    introduces || /\b(?:this|following|these) $/.test(clause)
      ? denialBefore({ before: clause, after: "", next: "now " })
      : undefined;
  return (denial === "old-way" && /\b(?:was|were|had|would|looked|wrote|used|called) /.test(clause)) ||
    DANGLING.test(clause)
    ? denial
    : undefined;
}
