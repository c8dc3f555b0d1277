import type { ApiFinding } from "@pickled/scoring";
import type { CodeBlock } from "@pickled/scoring/internal";

// Whether one piece of an answer's code writes another anew, by the words that they share.

const MIN_KEPT_WORDS = 3;
const COMMENT = /(?:^|\s)(?:\/\/|\/\*)(.{0,1000}).*/;
const IMPORT_WORDS = /\b(?:import|from|require)\b/g;
const DECLARATION = /\b(?:const|let|var) +[\w$]+ =/;

export const toPattern = (word: string): string =>
  `(?<![\\w$])${word.replace(/\W/g, "\\$&")}(?![\\w$])`;

export const holds = (text: string, word: string): boolean =>
  text.includes(word) && new RegExp(toPattern(word)).test(text);

export const readComment = (line: string): string[] => COMMENT.exec(line)?.slice(1) ?? [];

/** Its lines, without their comments. */
export const listCode = ({ text }: CodeBlock): string[] =>
  text.split("\n").map((line) => line.replace(COMMENT, ""));

/** A line does the faulty one's job: with the real name, its variable, or all else alike. */
export function rewrites(others: string[], line: string, { word, nearest }: ApiFinding): boolean {
  const marks = [nearest?.replace(/ from .*/, ""), DECLARATION.exec(line)?.[0]];
  const rest = line.replaceAll(word, "").replace(IMPORT_WORDS, "");
  const kept = [...new Set(rest.match(/[\w$]+/g))];
  const isAlike = (other: string): boolean =>
    marks.some((mark) => mark && holds(other, mark)) ||
    (kept.length >= MIN_KEPT_WORDS && kept.every((one) => holds(other, one)));
  return others.some((other) => !holds(other, word) && isAlike(other));
}
