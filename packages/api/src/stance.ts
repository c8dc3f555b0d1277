// What one sentence of an answer says of the code beside it.

const anyOf = (...forms: string[]): RegExp =>
  new RegExp(`(?<!\\w)(?:${forms.join("|")})(?!\\w)`, "i");

const NOT = String.raw`(?:\w+n['’]t|not|cannot|never)`;
const FAULT = anyOf(
  String.raw`${NOT} (?:\w+ )?(?:work|exist|compile|valid|supported|available|exported|built.in)`,
  String.raw`no (?:longer|such|effect)|(?:is no|${NOT} an?) (?:method|function|option|export)`,
  String.raw`(?:this|that|which|it)(?: now| will| would| just)? (?:fail|throw|crash|break)s?(?! an? \w+ (?:if|when))`,
  "(?:is|['’]s|are|was) (?:wrong|incorrect|broken|gone)|mistakes?|culprit|typo|(?:type|syntax)error",
  "(?:wrong|incorrect|broken|failing|offending|old|older|legacy|outdated|previous|earlier) " +
    String.raw`(?:\w+ )?(?:way|code|line|call|import|api|syntax|form|name|version|release|tutorial)s?`,
  "(?:was|were|been|got) (?:removed|renamed|replaced|dropped|moved)|(?<!(?:is|are|be) )used to",
  String.raw`tempt\w+|(?:might|may|would|['’]d) (?:try|expect|think|reach|have|write|be)`,
  "your (?:current|existing|original) code|the (?:problem|cause|bug)|for comparison",
  String.raw`\d (?:and|or) (?:below|lower|earlier)|^\W*(?:before|previously)(?=\W*(?:[:(*]|$))`,
  String.raw`(?:instead of|rather than|replaces?|change|swap|remove|delete|place of) th(?:is|ese)(?=(?: lines?)?[,:]|$)`,
  String.raw`^\W*(?:avoid|(?:do not|don['’]t|never) (?:use|write|do|call|copy))\b[^,;]*$`,
);
const RESERVE = anyOf(
  `${NOT}|no|but|instead|however|unlike|whereas|versus|vs|why|because|trap|gotcha|ignor\\w+`,
  "was|were|had|did|old|older|legacy|outdated|obsolete|previous(?:ly)?|former(?:ly)?",
  String.raw`would|might|probably|likely|guess\w*|assum\w+|confus\w+|mix\w* up|habits?|wrong`,
  "actual(?:ly)?|correct(?:ed|ly)?|proper(?:ly)?|fix(?:ed)?|updated|becomes|what works|these days",
  "(?:comes?|coming|came) from|belongs|tutorials?|posts|online|stack overflow|people",
);
/** Code that is pointed at is being talked about, where other code is simply given. */
const POINTER = anyOf(
  String.raw`th(?:is|at)(?: is|['’]s)(?! (?:how|used|done|all|it)\b)|style|syntax|(?<!like )(?:this|these)(?: \w+)?(?=\W*$)`,
  String.raw`you(?:['’]ve| have)?(?: \w+)? (?:have|wrote|written|saw|seen|tried)|^\W*your \w+(?=\W*$)`,
  String.raw`^\W*(?:step \d\W+)?(?:find|locate|search|look)`,
);

const CLAUSE = String.raw`(?:^\W*|[,;:—] *|\b(?:so|but|then|and|or) )(?:just |simply |also |now )?`;
const ADVICE = `${CLAUSE}(?:you (?:can|need to) )?(?:use|write|call|pass|set|add|import|chain|enable)\\b`;
/** An order is known by its form, as in "Wrap your query": a verb, and straight away its object. */
const NO_VERB =
  "in|on|for|with|from|at|as|by|of|to|if|when|because|since|like|unlike|but|and|or|so|then|that|" +
  "here|there|now|today|not|is|what|why|how|about|before|after|find|locate|search|take|consider|compare|ignore|avoid|" +
  String.raw`watch|note|say|suppose|imagine|remove|delete|drop|replace|change|swap|\w*[^s]s|\w+ing`;
const OFFER = new RegExp(
  [
    `${ADVICE}(?= )`,
    String.raw`(?:^\W*|[,:] *)(?:then |now |first )?(?!(?:${NO_VERB}) )[a-z]+ (?:the|an?|your|it|them|up)(?![\w'’-])`,
    String.raw`^\W*(?:to [a-z]+|or|alternatively|option \w|then|next|finally)\W`,
    String.raw`\byou can\b|\bbut [\w ]+ (?:has|provides|offers)\b|\b(?:simplest|easiest|best|recommended) \w+ is\b`,
  ].join("|"),
  "i",
);
const NEXT_STEP = /^\W*(?:\d\W+)?(?:and|then|next|finally|later|usage)\b/i;
const VARIANT = anyOf(
  String.raw`^\W*(?:or|alternatively|option \w|if you(?: only)? (?:need|want|prefer)|for [a-z ]+,)|also`,
);
const SUPPLIED = anyOf(
  String.raw`assum\w+|augment\w+|your own|custom (?:propert|method|field|helper)\w*`,
  "you(?:['’]ve| have)?(?: already)? (?:added|attached|defined|assigned)",
);
const ENGLISH = anyOf("the|and|you|your|with|it|this|that|then|to|of|for|or|is|use");

/** It speaks of code that is faulty or out of date. */
export const condemns = (sentence: string): boolean => FAULT.test(sentence);

/** It has a negation, a contrast, a past or a guess, whatever that is about. */
export const hedges = (sentence: string): boolean => RESERVE.test(sentence) || condemns(sentence);

export const points = (sentence: string): boolean => POINTER.test(sentence);

/** It tells the reader what to do, or what can be done. */
export const offers = (sentence: string): boolean => OFFER.test(sentence);

/** The block is part of one sentence, as in "Replace … with …" and "Look for … and delete it". */
export const runsOn = (lead: string, sequel: string): boolean =>
  /^[a-z]/.test(sequel) && (/\w$/.test(lead) || /^(?:with|to|into|is|becomes)\b/.test(sequel));

export const leadsToNextStep = (sentence: string): boolean => NEXT_STEP.test(sentence);

export const leadsToVariant = (sentence: string): boolean => VARIANT.test(sentence);

export const saysSupplied = (sentence: string): boolean => SUPPLIED.test(sentence);

/** None of the words above can be expected in it. */
export const isForeign = (prose: string): boolean =>
  !ENGLISH.test(prose) && /(?![a-z])\p{L}|(?:\p{L}{1,30} ){3}/iu.test(prose);

/** It tells the reader to use what `name` matches, as the first code after its verb. */
export function advises(sentence: string, name: string): boolean {
  const advice = new RegExp(`${ADVICE}([^\`,;.]{0,30})\`[^\`]*${name}[^\`]*\`(.*)`, "is");
  const [found, between = "", rest = ""] = advice.exec(sentence) ?? [];
  // "Call `start()` and it throws" is a warning.
  const isWarning = /^,? (?:and|only|[io]n)\b/.test(rest) && condemns(rest);
  return !!found && !isConditional(sentence) && !hedges(between) && !isWarning;
}

const isConditional = (sentence: string): boolean =>
  /^\W*(?:if|on|for|in|with|using)\b/i.test(sentence) && condemns(sentence);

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
