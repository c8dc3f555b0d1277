import { type Denial, LOSS, START } from "../vocabulary.ts";
import { afterLast, rule } from "../words.ts";

/** A sentence around a phrase, as words. */
export interface Sentence {
  before: string;
  after: string;
  /** The sentence that follows, where there is one. */
  next: string;
}

/** Where a cue stands, relative to the phrase. */
export interface CueSite extends Sentence {
  /** The words of its clause before the cue. */
  lead: string;
  /** The words between the cue and the phrase. */
  gap: string;
}

/** Words that deny what follows them. */
export interface Cue {
  pattern: RegExp;
  denial: Denial;
  /** `noun`: only the thing named next. `clause`: the rest of the clause. `report`: a clause with its own subject. */
  scope: "noun" | "clause" | "report";
  /** What else must hold. */
  when?(site: CueSite): boolean;
}

export const NEGATIVE = rule`${START}(?:not|never|no|nothing|none|nobody)_(?!(?:only|just)_)`;
const CONDITION = rule`${START}(?:if|unless|when|whenever|once|until|why|whether|in_case)_[^,]*$|${START}or_$`;
const LOSS_FIRST = rule`^(?:[a-z]+ly_|(?:ever|just|be|get|to|want|a|an)_)*${LOSS}`;

export const lastClause = (words: string): string =>
  afterLast(words, /(?<![^ ])(?:,|but|and|so) /g);

/** "Don't avoid X" and "it was not removed" undo their cue. */
export const notNegated = ({ lead }: CueSite): boolean => !NEGATIVE.test(lastClause(lead));

/** "If you don't set X" supposes, and denies nothing. */
export const notSupposed = ({ lead }: CueSite): boolean => !CONDITION.test(lead);

/** "Don't forget X" denies the loss of X. */
export const notOfALoss = ({ gap }: CueSite): boolean => !LOSS_FIRST.test(gap);
