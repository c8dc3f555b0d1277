import type { ApiFinding, ApiPackage } from "@pickled/scoring";
import type { CodeBlock } from "@pickled/scoring/internal";
import { namesEarlierMajor } from "./other-release.ts";
import { adds, advises, endsInAdvice, hedges, negates, saysSupplied } from "./stance.ts";

// An answer often shows the code that it is about to correct, in words that no list foresees. So a
// name is in doubt wherever other code could be its correction, until the answer stands behind it.

/** A block of an answer, with what was found in it. */
export interface ReadBlock extends CodeBlock {
  findings: ApiFinding[];
  /** It is code in the product's language, and not a command or its output. */
  isScript: boolean;
}

const MIN_KEPT_WORDS = 3;
const MAX_SENTENCE = 1000;
const COMMENT = /(?:^|\s)(?:\/\/|\/\*)(.*)/;

const toPattern = (word: string): string => `(?<![\\w$])${word.replace(/\W/g, "\\$&")}(?![\\w$])`;
const holds = (text: string, word: string): boolean =>
  text.includes(word) && new RegExp(toPattern(word)).test(text);
const listWords = (code: string): string[] => code.match(/[\w$]+/g) ?? [];
const readComment = (line: string): string[] => COMMENT.exec(line)?.slice(1) ?? [];
const listCode = ({ text }: CodeBlock): string[] =>
  text.split("\n").map((line) => line.replace(COMMENT, ""));

const splitSentences = (prose: string): string[] =>
  prose
    .split(/(?<=[.!?])\s+|\n(?=\s*(?:\n|[-*|] ))/)
    .filter((sentence) => /\p{L}/u.test(sentence))
    .map((sentence) => sentence.trim().slice(-MAX_SENTENCE));

/** Whether a line does the faulty line's job again: with the real name, or with all else alike. */
function redoes(other: string, line: string, { word, nearest }: ApiFinding): boolean {
  if (holds(other, word)) return false;
  if (nearest && holds(other, nearest.replace(/ from .*/, ""))) return true;
  const kept = new Set(listWords(line.replaceAll(word, "")));
  const words = listWords(other);
  return kept.size >= MIN_KEPT_WORDS && [...kept].every((one) => words.includes(one));
}

/** How one answer stands to the names that were found in it. */
class Stance {
  /** The sentences above each block, and last those below them all. */
  readonly #gaps: string[][];
  readonly #sentences: string[];

  constructor(
    lines: string[],
    readonly blocks: ReadBlock[],
    readonly packages: ApiPackage[],
  ) {
    this.#gaps = [...blocks, undefined].map((below, index) => {
      const above = blocks[index - 1];
      const start = above ? above.firstLine + above.text.split("\n").length : 0;
      return splitSentences(
        lines.slice(start, below && Math.max(0, below.firstLine - 2)).join("\n"),
      );
    });
    const comments = blocks.flatMap(({ text }) => text.split("\n").flatMap(readComment));
    this.#sentences = [...this.#gaps.flat(), ...comments];
  }

  #isForEarlier = (sentence: string): boolean => namesEarlierMajor(sentence, this.packages);

  #doubts = (sentence: string): boolean => hedges(sentence) || this.#isForEarlier(sentence);

  /** The sentences that single out a name, as code or as a word that prose has no other use for. */
  #listMentions(word: string): string[] {
    const mention = new RegExp(`${/^[a-z]+$/.test(word) ? "[.`]" : ""}${toPattern(word)}`);
    return this.#sentences.filter((one) => one.includes(word) && mention.test(one));
  }

  isSupplied = ({ word }: ApiFinding): boolean => this.#listMentions(word).some(saysSupplied);

  isAdvised = ({ word }: ApiFinding): boolean =>
    this.#listMentions(word).some(
      (one) => advises(one, toPattern(word)) && !this.#isForEarlier(one),
    );

  /** It is explained without reserve, and more than one block is built on it. */
  #isTaught({ word }: ApiFinding): boolean {
    const users = this.blocks.filter(({ findings }) => findings.some((one) => one.word === word));
    return users.length > 1 && !this.#listMentions(word).every(this.#doubts);
  }

  /** Its own line's comment, or the nearest above, hedges; or the block goes on to put it right. */
  isMarked(block: ReadBlock, finding: ApiFinding): boolean {
    const lines = block.text.split("\n");
    const at = finding.line - block.firstLine;
    const above = lines.slice(0, at).findLast((line) => /^\s*\/[/*]/.test(line)) ?? "";
    if ([above, lines[at] ?? ""].flatMap(readComment).some(this.#doubts)) return true;
    const next = lines.findIndex((line, index) => index >= at && COMMENT.test(line));
    const code = listCode(block);
    const rest = next < 0 ? [] : code.slice(next);
    return rest.some((other) => redoes(other, code[at] ?? "", finding));
  }

  /** Whether the block at `index` may be there to be corrected, as far as one name shows. */
  mayBeShownAsWrong(index: number, finding: ApiFinding): boolean {
    const { blocks } = this;
    const { word, nearest } = finding;
    const block = blocks[index] as ReadBlock;
    const isTaught = this.#isTaught(finding);
    const isContrasted = (one: string): boolean =>
      this.#doubts(one) || (!!nearest && one.includes("`") && holds(one, nearest));
    if (!isTaught && this.#listMentions(word).some(isContrasted)) return true;

    const rivals = blocks.filter(
      (one) => one.isScript && !one.findings.some((it) => it.word === word),
    );
    const line = listCode(block)[finding.line - block.firstLine] ?? "";
    const isRedone = rivals.flatMap(listCode).some((other) => redoes(other, line, finding));
    const next = rivals.find((one) => one.firstLine > block.firstLine);
    if (isRedone && !isTaught) return true;
    if (next) {
      const between = this.#gaps.slice(index + 1, blocks.indexOf(next) + 1).flat();
      const goesOn = (isTaught && !isRedone) || adds(between.at(-1) ?? "");
      if (!goesOn || between.some(this.#doubts)) return true;
    }
    const hasClean = rivals.some(({ findings }) => findings.length === 0);
    const lead = (this.#gaps[index] ?? []).slice(hasClean ? -2 : -1);
    const last = lead.at(-1) ?? "";
    // After a faulty block, "It was renamed:" speaks of that one and leads to the correction.
    const isCorrection = !hasClean && rivals.includes(blocks[index - 1] as ReadBlock);
    if (isCorrection ? negates(last) : lead.some(this.#doubts) && !endsInAdvice(last)) return true;
    return !isTaught && this.#doubts(this.#gaps[index + 1]?.[0] ?? "");
  }
}

/** The findings that an answer stands behind. Doubt about one name covers its whole block. */
export function listOwnedFindings(
  lines: string[],
  blocks: ReadBlock[],
  packages: ApiPackage[],
): ApiFinding[] {
  if (blocks.every(({ findings }) => findings.length === 0)) return [];
  const stance = new Stance(lines, blocks, packages);
  return blocks.flatMap((block, index) => {
    const findings = block.findings.filter((one) => !stance.isSupplied(one));
    const advised = findings.filter(stance.isAdvised);
    const others = findings.filter((one) => !advised.includes(one));
    return others.some((one) => stance.mayBeShownAsWrong(index, one))
      ? advised
      : [...advised, ...others.filter((one) => !stance.isMarked(block, one))];
  });
}
