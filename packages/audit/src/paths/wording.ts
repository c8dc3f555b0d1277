import type { Span } from "../markdown/parse.ts";

type Around = Pick<Span, "before" | "after">;

const ABSENT_BEFORE =
  /\b(?:(?:formerly|previously|was|used to (?:be|live)|(?:moved|renamed|migrated|ported) from|instead of|rather than|not|no|old|former|replace[sd]|removed|deleted)(?: (?:the|an?|in|at|under|old|legacy))*|(?:not|n't|never) (?:re-?)?(?:create|add|restore|introduce|commit)\b[^.]*)[:\s]*$/i;
const ABSENT_AFTER =
  /^[^.`]{0,30}\b(?:(?:was|were|been|is|are) (?:\w+ )?(?:removed|deleted|gone|renamed|moved|replaced|git-?ignored)|no longer|(?:not|n't) (?:yet )?(?:exist|present|found)|(?:if|when|where) (?:(?:it|one|they) (?:is |are )?)?(?:exists?|present|any|available))|^\W*(?:(?:is|are|currently|now) )*empty\b|^\s*\((?:removed|deleted|optional|planned|git-?ignored)/i;
const CONDITIONAL = /\bif\b[^,]*$/i;
const UNMADE_BEFORE =
  /\be\.g\b|\b(?:example|such as|like|creat\w+|add|new|writ(?:e|es|ten|ing)|saved?|saves|generat\w+|outputs?|produces?|emits?|named?|copy|rename|becomes|would|your|their|user'?s'?|upstream|downstream|other|repo(?:sitory)?'s)\b|(?:→|->)\s*$/i;
const UNMADE_AFTER =
  /\b(?:(?:will|to|is|are|gets?)(?: be)? (?:\w+ )?(?:created|generated|written)|etc|(?:with)?in each|in (?:the )?\S+ repo)/i;

function sentenceAround({ before, after }: Around): Around {
  const sentenceEnd = /(?<!\be\.g|\bi\.e)[.!?](?:\s|$)/;
  return {
    before: before.split(sentenceEnd).at(-1) ?? "",
    after: after.split(sentenceEnd)[0] ?? "",
  };
}

/** Whether the text itself says that the thing is gone, or need not be there. */
export function saysAbsent(span: Around): boolean {
  const { before, after } = sentenceAround(span);
  if (CONDITIONAL.test(before) && /\b(?:exists?|present|missing)\b/.test(after)) return true;
  return ABSENT_BEFORE.test(before) || ABSENT_AFTER.test(span.after);
}

/** Whether the sentence offers the path as an example, as something to make, or as someone else's. */
export function saysUnmade(span: Around): boolean {
  const { before, after } = sentenceAround(span);
  const outsideCode = (text: string): string => text.replace(/`[^`]*`/g, "");
  return UNMADE_BEFORE.test(outsideCode(before)) || UNMADE_AFTER.test(outsideCode(after));
}
