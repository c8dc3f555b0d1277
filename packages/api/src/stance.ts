// What one sentence of an answer says of the code beside it. Where these words say nothing, the
// answer's layout decides.

const anyOf = (...forms: string[]): RegExp => new RegExp(`\\b(?:${forms.join("|")})\\b`, "i");

const NEGATION = anyOf(String.raw`not|\w+n['’]t|cannot|no|never|neither|nor|nothing`);
const OTHER_TIME = anyOf(
  "was|were|had|did|(?<!(?:is|are|be) )used to|old|older|earlier|before|previous(?:ly)?",
  String.raw`former(?:ly)?|legacy|outdated|obsolete|\d (?:and|or) (?:below|lower)`,
);
const RESERVE = anyOf(
  "but|instead|rather|however|unlike|whereas|(?:al)?though|versus|vs|comparison|why|because",
  String.raw`actual(?:ly)?|correct\w*|properly|equivalent|the same (?:thing|result)|make \w+ work`,
  String.raw`would|might|probably|likely|guess\w*|tempt\w+|your (?:code|current|existing|snippet)`,
  "wrong|incorrect|broken|failing|mistakes?|culprit|typo|(?:type|syntax)error",
  "(?:re|dis)?(?:moved|named|placed)|dropped|gone|becomes|fix",
  String.raw`(?:this|that|which|it)(?: \w+){0,2} (?:fail|throw|crash|break)s?`,
  "(?:remove|delete|drop|change|replace|swap) (?:it|them|this|that|these|those|the following)",
);
const CONDITION = /^\W*(?:if|on|for|in|with|using)\b/i;
const ADDITION = /^\W*(?:\d\W+)?(?:(?:and )?then|next|finally|later|usage)\b|\balso\b/i;
const ADVICE =
  String.raw`(?:^\W*|[,;:—] *|\b(?:so|but|then) )(?:you (?:can|need to) )?(?:just |simply |also )?` +
  String.raw`(?:use|write|call|pass|set|add|import|chain|enable)\b`;
const SUPPLIED = anyOf(
  String.raw`assum\w+|augment\w+|your own|custom (?:propert|method|field|helper)\w*`,
  "you(?:['’]ve| have)?(?: already)? (?:added|attached|defined|assigned)",
);

export const negates = (sentence: string): boolean => NEGATION.test(sentence);

/** Any negation, contrast, past or guess, whatever it is about. */
export const hedges = (sentence: string): boolean =>
  [NEGATION, OTHER_TIME, RESERVE].some((words) => words.test(sentence));

/** It leads on to a further step, and not to another way of taking the last one. */
export const adds = (sentence: string): boolean => ADDITION.test(sentence);

export const saysSupplied = (sentence: string): boolean => SUPPLIED.test(sentence);

const isConditional = (sentence: string): boolean =>
  CONDITION.test(sentence) && OTHER_TIME.test(sentence);

/** It tells the reader to use what `name` matches, as the first code after its verb. */
export function advises(sentence: string, name: string): boolean {
  const advice = new RegExp(`${ADVICE}([^\`,;.]{0,30})\`[^\`]*${name}[^\`]*\`(.*)`, "is");
  const [found, between = "", rest = ""] = advice.exec(sentence) ?? [];
  // "Call `start()` and it throws" is a warning.
  const isWarning = /^,? (?:and|only|[io]n)\b/.test(rest) && hedges(rest);
  return !!found && !isConditional(sentence) && !hedges(between) && !isWarning;
}

/** It says that the product, by name, has or can do something. */
export const credits = (sentence: string, product: string): boolean =>
  sentence.toLowerCase().startsWith(product) &&
  /^\S+ (?:can|has|exports|provides|offers|ships|supports|accepts)\b/.test(sentence) &&
  !hedges(sentence);

/** "The old way is gone, so use this:" ends by standing behind its block. */
export const endsInAdvice = (sentence: string): boolean =>
  !isConditional(sentence) &&
  /(?:\b(?:so|but you can) (?:use|write|call|do)\b[^,;]*|\binstead|(?:it|that) with(?: this)?)\W*$/i.test(
    sentence.slice(-200),
  );
