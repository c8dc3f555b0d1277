import type { Span } from "../markdown/parse.ts";

type Around = Pick<Span, "before" | "after" | "lead">;

/** English wording, by where it stands: before or after the path, or over its list. */
type Cues = Partial<Record<keyof Around, RegExp[]>>;

const GONE: Cues = {
  before: [
    /\b(formerly|previously|was|used to (be|live))( (the|an?|in|at|under))*[:\s]*$/i,
    /\b((moved|renamed|migrated|ported) from|replace[sd])( (the|an?|old|legacy))*[:\s]*$/i,
    /\b(instead of|rather than|not|no|old|former)( (the|an?|in|at|under|old|legacy))*[:\s]*$/i,
    /\b(not|n't|never) (re-?)?(create|add|restore|introduce|commit)\b[^.]*$/i,
    /\bthe (old|former) (`[^`]*`(, |,? (and|or) ))*$/i,
    /\b(removed|deleted|retired|obsolete)(:\s*| (`[^`]*`|[^,:(`]){0,60})$/i,
  ],
  after: [
    /^[^.`]{0,30}\b(was|were|been|is|are) (\w+ )?(removed|deleted|gone|renamed|moved|replaced)/i,
    /^[^.`]{0,30}\b(no longer|(not|n't) (yet )?(exist|present|found))/i,
    /^\s*\((removed|deleted)/i,
  ],
  lead: [/\b(removed|deleted|no longer|formerly)\b/i],
};

const OPTIONAL: Cues = {
  before: [/\bgenerated( \w+){0,5} (under|in|at) (`[^`]*`(, |,? (and|or) ))*$/i],
  after: [
    /^[^.`]{0,20}\b(is|are) (auto-?|automatically )?(generated|created|written|produced)\b/i,
    /^[^.`]{0,30}\b(is|are) (\w+ )?git-?ignored|^\s*\((optional|planned|git-?ignored)/i,
  ],
};

const READERS_OWN: Cues = {
  before: [
    /\b(your|their|target|downstream|consuming)( (?!(in|to|into|under|at) )[\w'’-]+){0,3}[: ]*$/i,
    /\b(user|consumer|customer|reader)('s|s')( [\w'’-]+){0,2}[: ]*$/i,
  ],
  after: [
    /^[^.`]{0,20}\b(in|of|inside|under) (your|their|the user'?s|the target|each (user|project))\b/i,
  ],
};

const IN_ANOTHER_TREE = [
  /\b(older|earlier|previous|old|parent) (commit|revision|version|release|tag)/i,
  /\b(in|at|from|before|until|as of|since) (commit|revision|tag) \W?\w*\d/i,
  /\b(in|at|from|before|until|as of|since) `?(?=[a-f]*\d)[\da-f]{7,40}\b/i,
  /\bgit (history|log|show)|\b(commit|tag|revision)s? (that|which|where)/i,
  /\b(on|in|from) (the )?(?!current|this|main|master|your|the|an? )\S+ (branch|tag)\b/i,
  /\b(in|of|from) (the )?(?!this|the|same|current|our)\S+ repo(sitory)?\b(?! root)/i,
];
const ELSEWHERE: Cues = { before: IN_ANOTHER_TREE, after: IN_ANOTHER_TREE };

const LABELLED_EXAMPLE: Cues = {
  before: [/(^\W*(good|bad|wrong|right|(in)?correct|avoid)( examples?)?\W*:|❌)[^.]*$/iu],
};

const OFFERED: Cues = {
  before: [/\b(e\.g\.?|examples?:|for (example|instance)|such as|like)[^.]*$/i],
};

const UNMADE: Cues = {
  before: [
    /\be\.g\b|\b(examples?|for instance|such as|like|would|named?)\b/i,
    /\b(creat\w+|add|new|writ(e|es|ten|ing)|saved?|saves|copy|rename|becomes)\b|(→|->)\s*$/i,
    /\b(generat\w+|outputs?|results?|produces?|emits?)\b/i,
    /\b(go(es)? (in)?to|stored?|cached?|download\w*)\b/i,
    /\b(your|their|user'?s'?|upstream|downstream|other|repo(sitory)?'s)\b/i,
  ],
  after: [
    /\b(will|to|is|are|gets?)( be)? (\w+ )?(created|generated|written)/i,
    /\b(etc|would|(with)?in each|in (the )?\S+ repo)/i,
  ],
  lead: [
    /\b(examples?|templates?|sample|your|proposed|planned|future)\b/i,
    /\b(output|creat\w+|generat\w+|new|scaffold\w*)\b/i,
  ],
};

function takeSentence({ before, after, lead }: Around): Around {
  const sentenceEnd = /(?<!\be\.g|\bi\.e)[.!?;](?:\s|$)/;
  return {
    before: before.split(sentenceEnd).at(-1) ?? "",
    after: after.split(sentenceEnd)[0] ?? "",
    lead,
  };
}

function hasCue(sentence: Around, ...kinds: Cues[]): boolean {
  return (["before", "after", "lead"] as const).some(
    (place) =>
      sentence[place] !== "" &&
      kinds.some((cues) => cues[place]?.some((cue) => cue.test(sentence[place]))),
  );
}

/** Whether the text itself says that the thing is gone, lies elsewhere, or need not be there. */
export function saysAbsent(span: Around): boolean {
  const sentence = takeSentence(span);
  // Git keeps no empty folder, and the next sentence may be the one to say so.
  if (/^\W*((is|are|currently|now) )*empty\b/i.test(span.after)) return true;
  // A sentence that asks whether something is there does not say that it is.
  const isConditional =
    /\b(if|when|where|unless)\b[^,]*\b(exists?|present|missing|absent)\b|\bif (any|available)/i.test(
      `${sentence.before} ${sentence.after}`,
    );
  return (
    isConditional || hasCue(sentence, GONE, OPTIONAL, READERS_OWN, ELSEWHERE, LABELLED_EXAMPLE)
  );
}

const WISHED = [
  /\b(recommended|suggested|proposed|planned|target|desired|typical|example|template|future)\b/i,
  /\b(optional|todo|generated|created|git-?ignored|if (any|needed|present))\b/i,
];

/** Whether a folder diagram's heading, or an entry's comment, shows what could or should be. */
export const saysWished = (text: string): boolean => WISHED.some((cue) => cue.test(text));

/** Whether a link is shown as an example of a link. */
export const saysExample = (span: Around): boolean =>
  hasCue(takeSentence(span), LABELLED_EXAMPLE, OFFERED);

/** Whether the sentence offers the path as an example, as a thing to make, or as another's. */
export function saysUnmade(span: Around): boolean {
  const { before, after, lead } = takeSentence(span);
  const dropCode = (text: string): string => text.replace(/`[^`]*`/g, "");
  return hasCue({ before: dropCode(before), after: dropCode(after), lead }, UNMADE);
}
