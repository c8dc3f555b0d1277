import type { ApiFinding } from "@pickled/scoring";
import type { CodeBlock } from "@pickled/scoring/internal";

// How one piece of an answer's code relates to another, by the words that they share.

const MIN_KEPT_WORDS = 3;
const COMMENT = /(?:^|\s)(?:\/\/|\/\*)(.*)/;
const DECLARED = /\b(?:const|let|var|class|function) +(?:\{([^{}]{0,200})\}|([\w$]+))/g;

export const toPattern = (word: string): string =>
  `(?<![\\w$])${word.replace(/\W/g, "\\$&")}(?![\\w$])`;

export const holds = (text: string, word: string): boolean =>
  text.includes(word) && new RegExp(toPattern(word)).test(text);

export const listWords = (code: string): string[] => code.match(/[\w$]+/g) ?? [];

export const readComment = (line: string): string[] => COMMENT.exec(line)?.slice(1) ?? [];

/** Its lines, without their comments. */
export const listCode = ({ text }: CodeBlock): string[] =>
  text.split("\n").map((line) => line.replace(COMMENT, ""));

const listDeclared = ({ text }: CodeBlock): string[] =>
  [...text.matchAll(DECLARED)].flatMap(([, names, name = ""]) => listWords(names ?? name));

/** Whether a block uses what an earlier one declares, and does not declare any of it anew. */
export function buildsOn(block: CodeBlock, earlier: CodeBlock): boolean {
  const given = new Set(listDeclared(earlier));
  const isGiven = (word: string): boolean => given.has(word);
  return listWords(block.text).some(isGiven) && !listDeclared(block).some(isGiven);
}

/** Whether a block makes one of the calls that a line makes. */
export const sharesCall = ({ text }: CodeBlock, line: string): boolean =>
  (line.match(/[\w$]{1,100}\.[\w$]+\(/g) ?? []).some((call) => text.includes(call));

/** Whether some line does the faulty line's job again: with the real name, or with all else alike. */
export function redoes(others: string[], line: string, { word, nearest }: ApiFinding): boolean {
  const real = nearest?.replace(/ from .*/, "");
  const kept = [...new Set(listWords(line.replaceAll(word, "")))];
  const isAlike = (other: string): boolean =>
    kept.length >= MIN_KEPT_WORDS && kept.every((one) => holds(other, one));
  return others.some(
    (other) => !holds(other, word) && ((real && holds(other, real)) || isAlike(other)),
  );
}
