import { once } from "../../memoize.ts";
import { type Denial, LOSS, START } from "../vocabulary.ts";
import { afterLast, compileRule, rule } from "../words.ts";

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

/** One way to speak against a thing: a row of a cue table. */
export interface Cue<Stance = Denial> {
  stance: Stance;
  /** A rule, with each list of plain words between « and ». The first list must be met. */
  pattern: string;
  /**
   * A text that gives `X` this stance. Each `{}` stands for a list, and a test tries every word.
   */
  example: string;
}

/** A cue that denies what follows it. */
export interface LeadingCue extends Cue {
  /** `noun`: the thing named next. `clause`: the rest of the clause. `report`: a whole clause. */
  scope: "noun" | "clause" | "report";
  /** What else must hold. */
  when?(site: CueSite): boolean;
}

/** The words of each of a pattern's lists. */
export const listWords = (pattern: string): string[][] =>
  [...pattern.matchAll(/«([^»]*)»/g)].map(([, list = ""]) =>
    list.replace(/\s/g, "").replaceAll("_", " ").split("|"),
  );

/**
 * Gives the rows of a table whose first list has a word in some words, with their expressions.
 * Compiling is most of what a first answer costs, and most rows are never needed.
 */
export function indexCues<Row extends Cue<unknown>>(
  rows: Row[],
  anchor: "^" | typeof START,
): (words: string) => { cue: Row; pattern: RegExp }[] {
  const prepare = once(() =>
    rows.map((cue) => ({
      cue,
      triggers: listWords(cue.pattern)[0]?.map((word) => ` ${word} `) ?? [],
      compile: once(() => {
        const source = cue.pattern.replaceAll("«", "(?:").replaceAll("»", ")");
        return compileRule(`${anchor}(?:${source})`, anchor === START ? "g" : "");
      }),
    })),
  );
  return (words) => {
    const padded = ` ${words}`;
    return prepare()
      .filter(({ triggers }) => triggers.some((trigger) => padded.includes(trigger)))
      .map(({ cue, compile }) => ({ cue, pattern: compile() }));
  };
}

/** The stance of the first row that some words open with. */
export function indexOpenings<Stance>(rows: Cue<Stance>[]): (words: string) => Stance | undefined {
  const select = indexCues(rows, "^");
  return (words) => select(words).find(({ pattern }) => pattern.test(words))?.cue.stance;
}

export const NEGATIVE = rule`${START}(?:not|never|no|nothing|none|nobody)_(?!(?:only|just)_)`;
const CONDITION = rule`${START}(?:if|unless|when|whenever|once|until|why|whether|in_case)_[^,]*$|
  ${START}or_$`;
const LOSS_FIRST = rule`^(?:[a-z]+ly_|(?:ever|just|be|get|to|want|a|an)_)*${LOSS}`;

export const lastClause = (words: string): string =>
  afterLast(words, /(?<![^ ])(?:,|but|and|so) /g);

/** "Don't avoid X" and "it was not removed" undo their cue. */
export const notNegated = ({ lead }: CueSite): boolean => !NEGATIVE.test(lastClause(lead));

/** "If you don't set X" supposes, and denies nothing. */
export const notSupposed = ({ lead }: CueSite): boolean => !CONDITION.test(lead);

/** "Don't forget X" denies the loss of X. */
export const notOfALoss = ({ gap }: CueSite): boolean => !LOSS_FIRST.test(gap);
