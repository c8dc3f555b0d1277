import { pattern } from "../pattern.ts";
import { stemWord } from "../search.ts";

/** What a deprecation notice is about: where it stands, or only the names that it gives. */
export type Notice = { about: "here" } | { about: "names"; names: string[] } | { about: "unclear" };

const RETIRES = pattern("i")`\b(?:(?:is|are|was|were|been|but) (?:(?:\w+ly|now|also|being|
  considered|marked|as|soft) )*(?:(?:an? )?deprecated|obsolete|discontinued|superseded|
    removed (?:in|since|
  as of|from) (?:\w+ )?v?\d|no longer (?:supported|maintained|available|recommended|in use))|
  (?<=^This \w+ )has been removed(?=[.,])|will be removed (?:in|from) (?:a |the )?(?:future|next|
    \w* ?v?\d)|no longer exists?)`;
const LABEL = pattern("i")`^[^\w\x60]*(?:(?:warning|caution|note|important|
  status)\W+)?(?:deprecat(?:ed|ion (?:notice|warning))|obsolete|removed(?= (?:in|since) ))(?:\s*$|
  \s*[.,:;!—–(-]| (?:since|in|as of|from|v?\d))`;
const LEAD_IN = pattern("i")`^(?:[^\w\x60]+|(?:warning|caution|note|important|deprecated|please|
  however|but|that)\b|(?:in|as of|since|starting|from)\b[^,\x60]{0,40},)+`;
const GENERIC = /^(?:the|an?|of|for|and|using|use|api|method|function|option|feature|support|\d+)$/;

const MAX_SUBJECT_WORDS = 5;

const listCode = (text: string): string[] => text.match(/`[^`]+`/g) ?? [];

/** `app.fire()` is known by "fire". */
const findLastName = (code: string): string =>
  code
    .replace(/\(.*/, "")
    .match(/[\w$][\w$-]*/g)
    ?.at(-1) ?? "";

function listStems(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\p{N}_$]+/gu) ?? [];
  return words.filter((word) => !GENERIC.test(word)).map(stemWord);
}

function isNamedIn(heading: string, subject: string): boolean {
  const headed = listStems(heading.replace(/\(.*/, ""));
  const named = listStems(subject);
  return named.length > 0 && named.every((stem) => headed.includes(stem));
}

export const isDeprecationLabel = (text: string): boolean => LABEL.test(text);

/** Reads a paragraph, in plain text, as a deprecation notice under a heading that it may open. */
export function readNotice(text: string, heading: string, opens: boolean): Notice | undefined {
  const sentences = text.split(/(?<=[.!?]) (?=[A-Z`])/);
  const index = sentences.findIndex((sentence) => RETIRES.test(sentence));
  const labelled = isDeprecationLabel(text);
  if (index < 0) return labelled ? { about: "here" } : undefined;
  const sentence = sentences[index] as string;
  const subject = sentence.slice(0, sentence.search(RETIRES)).replace(LEAD_IN, "");
  if (/\b(?:if|when|whether|once|that|which|as)\b[^,]*$|^the following\b/i.test(subject))
    return labelled ? { about: "here" } : undefined;

  const points = /^(?:this|these|it|they)\b/i.test(subject);
  const earlier = points ? listCode(sentences[index - 1] ?? "").slice(0, 1) : [];
  const names = [...listCode(subject), ...earlier].map(findLastName).filter(Boolean);
  // "The `size` option of `resize()`" is about the first.
  const about = /` (?:\w+ ){0,2}(?:of|to|in|on|for|from|with) /.test(subject)
    ? names.slice(0, 1)
    : names;
  // "Setting `size` in a nested file is deprecated" retires one use, and not the name.
  if (
    subject
      .replace(/`[^`]*`,?| (?:and|or) /g, " ")
      .trim()
      .split(/ +/).length > MAX_SUBJECT_WORDS
  )
    return labelled && about.length === 0 ? { about: "here" } : { about: "unclear" };
  const isHeaded = (name: string): boolean =>
    opens ? isNamedIn(heading, name) : heading.split(/[^\w$-]+/).includes(name);
  if (about.some(isHeaded)) return { about: "here" };
  if (about.length > 0) return { about: "names", names: about };
  const isHere = points ? index === 0 || labelled : subject === "" || isNamedIn(heading, subject);
  return isHere || labelled ? { about: "here" } : { about: "unclear" };
}
