import type { Span } from "../markdown/parse.ts";

type Around = Pick<Span, "before" | "after" | "lead">;

const ABSENT_BEFORE =
  /\b(?:(?:formerly|previously|was|used to (?:be|live)|(?:moved|renamed|migrated|ported) from|instead of|rather than|not|no|old|former|replace[sd]|removed|deleted)(?: (?:the|an?|in|at|under|old|legacy))*|(?:not|n't|never) (?:re-?)?(?:create|add|restore|introduce|commit)\b[^.]*)[:\s]*$/i;
const ABSENT_AFTER =
  /^[^.`]{0,30}\b(?:(?:was|were|been|is|are) (?:\w+ )?(?:removed|deleted|gone|renamed|moved|replaced|git-?ignored)|no longer|(?:not|n't) (?:yet )?(?:exist|present|found)|(?:if|when|where) (?:(?:it|one|they) (?:is |are )?)?(?:exists?|present|any|available))|^\W*(?:(?:is|are|currently|now) )*empty\b|^\s*\((?:removed|deleted|optional|planned|git-?ignored)/i;
const CONDITIONAL = /\bif\b[^,]*$/i;
const UNMADE_BEFORE =
  /\be\.g\b|\b(?:examples?|for instance|such as|like|creat\w+|add|new|writ(?:e|es|ten|ing)|saved?|saves|generat\w+|outputs?|results?|go(?:es)? (?:in)?to|stored?|cached?|download\w*|produces?|emits?|named?|copy|rename|becomes|would|your|their|user'?s'?|upstream|downstream|other|repo(?:sitory)?'s)\b|(?:→|->)\s*$/i;
const UNMADE_AFTER =
  /\b(?:(?:will|to|is|are|gets?)(?: be)? (?:\w+ )?(?:created|generated|written)|etc|would|(?:with)?in each|in (?:the )?\S+ repo)/i;
/** A path in history, on another branch, or in another repository. */
const ELSEWHERE =
  /\b(?:(?:in|at|from|before|until|as of|since) (?:the |an? )?(?:(?:older|earlier|previous|old|parent|last) (?:commit|revision|version|release|tag)|(?:commit|revision|tag) \W?\w*\d|`?(?=[a-f]*\d)[\da-f]{7,40}\b)|git (?:history|log|show)|(?:commit|tag|revision)s? (?:that|which|where)|(?:on|in|from) (?:the )?(?!current|this|main|master|your|an? )\S+ (?:branch|tag)\b|(?:in|of|from) (?:the )?(?!this|the|same|current|our)\S+ repo(?:sitory)?\b(?! root))/i;
const GONE_BEFORE =
  /\b(?:the (?:old|former) (?:`[^`]*`(?:, |,? (?:and|or) ))*|(?:removed|deleted|retired|obsolete) (?:`[^`]*`|[^,:(`]){0,60})$/i;
const GONE_LEAD = /\b(?:removed|deleted|no longer|used to|formerly)\b/i;
const MADE_BY_TOOL =
  /^[^.`]{0,20}\b(?:is|are) (?:auto-?|automatically )?(?:generated|created|written|produced)\b/i;
const READERS_OWN =
  /\b(?:your|their|(?:user|consumer|customer|reader)'?s'?|target|downstream|consuming)(?: [\w'’-]+){0,3}[: ]*$|\bgenerated(?: \w+){0,5} (?:under|in|at) (?:`[^`]*`(?:, |,? (?:and|or) ))*$/i;
const READERS_AFTER =
  /^[^.`]{0,20}\b(?:in|of|inside|under) (?:your|their|the user'?s|the target|each (?:user|project))\b/i;
const EXAMPLE_LABEL =
  /(?:^\W*(?:good|bad|wrong|right|(?:in)?correct|avoid)(?: examples?)?\W*:|❌)[^.]*$/iu;
const OFFERED = /\b(?:e\.g|examples?:|for (?:example|instance)|such as|like)[^.]*$/i;
const UNMADE_LEAD =
  /\b(?:examples?|templates?|sample|output|creat\w+|generat\w+|new|your|scaffold\w*|proposed|planned|future)\b/i;

function takeSentence({ before, after }: Around): Omit<Around, "lead"> {
  const sentenceEnd = /(?<!\be\.g|\bi\.e)[.!?;](?:\s|$)/;
  return {
    before: before.split(sentenceEnd).at(-1) ?? "",
    after: after.split(sentenceEnd)[0] ?? "",
  };
}

/** Whether the text itself says that the thing is gone, lies elsewhere, or need not be there. */
export function saysAbsent(span: Around): boolean {
  const { before, after } = takeSentence(span);
  if (CONDITIONAL.test(before) && /\b(?:exists?|present|missing)\b/.test(after)) return true;
  return (
    [ABSENT_BEFORE, GONE_BEFORE, READERS_OWN, EXAMPLE_LABEL].some((cue) => cue.test(before)) ||
    [ABSENT_AFTER, MADE_BY_TOOL, READERS_AFTER].some((cue) => cue.test(span.after)) ||
    ELSEWHERE.test(`${before} ${after}`) ||
    GONE_LEAD.test(span.lead)
  );
}

/** Whether a link is shown as an example of a link. */
export function saysExample(span: Around): boolean {
  const { before } = takeSentence(span);
  return EXAMPLE_LABEL.test(before) || OFFERED.test(before.replace(/\be\.g\./gi, "e.g"));
}

/** Whether the sentence offers the path as an example, as something to make, or as someone else's. */
export function saysUnmade(span: Around): boolean {
  const { before, after } = takeSentence(span);
  const outsideCode = (text: string): string => text.replace(/`[^`]*`/g, "");
  return (
    UNMADE_BEFORE.test(outsideCode(before)) ||
    UNMADE_AFTER.test(outsideCode(after)) ||
    UNMADE_LEAD.test(span.lead)
  );
}
