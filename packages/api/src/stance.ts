// What one sentence of an answer says of the code beside it.

const anyOf = (...forms: string[]): RegExp =>
  new RegExp(`(?<!\\w)(?:${forms.join("|")})(?!\\w)`, "i");

const NOT = String.raw`(?:\w+n['’]t|not|cannot|never)`;
const LACKING = "exist|compile|valid|supported|available|exported|built.in";
const FAILS = String.raw`(?:fail|throw|crash|break)s?(?! an? \w+ (?:if|when))`;
const PIECE = "(?:way|code|line|call|import|api|syntax|form|name|version|release|tutorial)s?";
const SWAP = "(?:instead of|rather than|replaces?|change|swap|remove|delete|place of)";
const FAULT = anyOf(
  String.raw`${NOT} (?:\w+ )?(?:${LACKING}|work(?! (?:on|with|for|if|when|unless) ))`,
  `no (?:longer|such|effect)|(?:is no|${NOT} an?) (?:method|function|option|export)`,
  `(?<!otherwise )(?:this|that|which|it)(?: now| will| would| just)? ${FAILS}`,
  "(?:is|are|was) (?:wrong|incorrect|broken|gone)|mistakes?|culprit|typo|(?:type|syntax)error",
  `(?:wrong|incorrect|broken|failing|offending|old|older|legacy|outdated) (?:\\w+ )?${PIECE}`,
  `(?:previous|earlier) (?:version|release)s?|${SWAP} th(?:is|ese)(?=(?: lines?)?[,:]|$)`,
  "(?:was|were|been|got) (?:removed|renamed|replaced|dropped|moved)|(?<!(?:is|are|be) )used to",
  String.raw`tempt\w+|(?:might|may|would) (?:try|expect|think|reach|have|write)`,
  "your (?:current|existing|original) code|the (?:problem|cause|bug)|for comparison",
  String.raw`\d (?:and|or) (?:below|lower|earlier)|^\W*(?:before|previously)(?=\W*(?:[:(*]|$))`,
  String.raw`^\W*(?:avoid|(?:do not|don['’]t|never) (?:use|write|do|call|copy))\b[^,;]*$`,
);
const CONTRAST = anyOf(
  `${NOT}|no|but|instead|however|unlike|whereas|versus|vs|wrong|ignore[ds]?|belongs|equivalent`,
  "actual(?:ly)?|correct(?:ed|ly)?|proper(?:ly)?|fix(?:ed)?|updated|becomes|what works",
  "was|were|old|older|legacy|outdated|obsolete|today|nowadays|these days|should be(?=:|$)",
);
const HEARSAY = anyOf(
  "had|did|previous(?:ly)?|former(?:ly)?|would|could|might|probably|likely|why|because",
  String.raw`guess\w*|assum\w+|trap|gotcha|confus\w+|mix\w* up|(?:comes?|coming|came) from`,
  "habits?|tutorials?|guides|blogs?|online|stack overflow|people",
  String.raw`^\W*(?:the|this|that|your) (?:error|issue|warning)`,
);
/** Code that is pointed at is being talked about, where other code is simply given. */
const POINTER = anyOf(
  String.raw`th(?:is|at)(?: is|['’]s)(?! (?:how|used|done|all|it)\b)|style|syntax`,
  String.raw`(?<!like )(?:this|these)(?: \w+)?(?=\W*$)|^\W*your \w+(?=\W*$)`,
  String.raw`you(?:['’]ve| have)?(?: \w+)? (?:have|wrote|written|saw|seen|tried)`,
  String.raw`^\W*(?:step \d\W+)?(?:find|locate|search|look)`,
);

const ADVICE =
  String.raw`(?:^\W*|[,;:—] *|\b(?:so|but|then|and|or) )(?:just |simply |also |now )?` +
  String.raw`(?:you (?:can|need to) )?(?:use|write|call|pass|set|add|import|chain|enable)\b`;
const NO_ORDER = [
  "in|on|for|with|from|at|as|by|of|to|if|when|because|since|like|unlike|but|and|or|so|then|that",
  String.raw`here|there|now|today|not|what|why|how|about|before|after|\w*[^s]s|\w+ing`,
  "find|locate|search|take|consider|compare|ignore|avoid|watch|note|say|suppose|imagine",
  "remove|delete|drop|replace|change|swap",
].join("|");
/** An order is known by its form, as in "Wrap your query": a verb, and straight away its object. */
const ORDER =
  String.raw`(?:^\W*|[,:] *)(?:then |now |first )?(?!(?:${NO_ORDER}) )[a-z]+ ` +
  String.raw`(?:the|an?|your|it|them|up)(?![\w'’-])`;
const POSSIBILITY = anyOf(
  String.raw`^\W*(?:to [a-z]+|or|alternatively|option \w|then|next|finally)(?=\W)|you can`,
  String.raw`but [\w ]+ (?:has|provides|offers)|(?:simplest|easiest|best|recommended) \w+ is`,
);
const OFFER = new RegExp(`${ADVICE} |${ORDER}|${POSSIBILITY.source}`, "i");
const NEXT_STEP = /^\W*(?:\d\W+)?(?:and|then|next|finally|later|usage)\b/i;
const VARIANT = anyOf(
  String.raw`^\W*(?:or|alternatively|option \w|for [a-z ]+,)`,
  String.raw`^\W*if you(?: only)? (?:need|want|prefer)|also`,
);
const SUPPLIED = anyOf(
  String.raw`assum\w+|augment\w+|your own|custom (?:propert|method|field|helper)\w*`,
  "you(?:['’]ve| have)?(?: already)? (?:added|attached|defined|assigned)",
);
const ENGLISH = anyOf("the|and|you|your|with|it|this|that|then|to|of|for|or|is|use");

/** It speaks of code that is faulty or out of date. */
export const condemns = (sentence: string): boolean => FAULT.test(sentence);

/** It has a negation or a contrast, whatever that is about. */
export const contrasts = (sentence: string): boolean =>
  CONTRAST.test(sentence) || condemns(sentence);

/** It has that, or tells of the past, of a guess or of what others write. */
export const hedges = (sentence: string): boolean => HEARSAY.test(sentence) || contrasts(sentence);

export const points = (sentence: string): boolean => POINTER.test(sentence);

/** It tells the reader what to do, or what can be done. */
export const offers = (sentence: string): boolean => OFFER.test(sentence);

/** The block is inside a sentence, as in "Replace … with …" and "Look for … and delete it". */
export const runsOn = (lead: string, sequel: string): boolean =>
  /^[a-z]/.test(sequel) && (/\w$/.test(lead) || /^(?:with|to|into|is|becomes)\b/.test(sequel));

export const leadsToNextStep = (sentence: string): boolean => NEXT_STEP.test(sentence);

export const leadsToVariant = (sentence: string): boolean => VARIANT.test(sentence);

export const supplies = (sentence: string): boolean => SUPPLIED.test(sentence);

/** It says that there is no such thing as what `name` matches. */
export function denies(sentence: string, name: string): boolean {
  const before = String.raw`(?:\b(?:no|not|never)|n['’]t)(?: \w+){0,2} \W?[\w.]*${name}`;
  return new RegExp(String.raw`${before}|${name}\S* (?:is|are)(?:n['’]t| not)`).test(sentence);
}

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

const LAST_ADVICE = [
  /\b(?:so|but you can) (?:use|write|call|do)\b[^,;]*\W*$/i,
  /(?:\binstead|(?:it|that) with(?: this)?)\W*$/i,
];

/** "The old way is gone, so use this:" ends by standing behind its block. */
export const endsInAdvice = (sentence: string): boolean =>
  !isConditional(sentence) && LAST_ADVICE.some((form) => form.test(sentence.slice(-200)));
