import type { ApiFinding, ApiPackage } from "@pickled/scoring";
import type { CodeBlock } from "@pickled/scoring/internal";
import {
  buildsOn,
  holds,
  listCode,
  listWords,
  readComment,
  redoes,
  sharesCall,
  toPattern,
} from "./layout.ts";
import { namesEarlierMajor } from "./other-release.ts";
import { adds, advises, credits, endsInAdvice, hedges, negates, saysSupplied } from "./stance.ts";

// An answer often shows the code that it is about to correct, in words that no list foresees. So a
// name is in doubt wherever other code could be its correction, until the answer stands behind it.

/** A block of an answer, with what was found in it. */
export interface ReadBlock extends CodeBlock {
  findings: ApiFinding[];
  /** It is code in the product's language, and not a command or its output. */
  isScript: boolean;
}

const MAX_SENTENCE = 1000;

const splitSentences = (prose: string): string[] =>
  prose
    .split(/(?<=[.!?])\s+|\n(?=\s*(?:\n|[-*|] ))/)
    .filter((sentence) => /\p{L}/u.test(sentence))
    .map((sentence) => sentence.trim().slice(-MAX_SENTENCE));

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

  isAdvised({ word }: ApiFinding): boolean {
    return this.#listMentions(word)
      .filter((one) => !this.#isForEarlier(one))
      .some(
        (one) =>
          advises(one, toPattern(word)) || this.packages.some(({ name }) => credits(one, name)),
      );
  }

  /** It is explained without reserve, and more than one block is built on it. */
  #isTaught({ word }: ApiFinding): boolean {
    const users = this.blocks.filter(({ findings }) => findings.some((one) => one.word === word));
    return users.length > 1 && !this.#listMentions(word).every(this.#doubts);
  }

  /** Its own line's comment, or the nearest above, hedges; or the block goes on to put it right. */
  #isMarked(block: ReadBlock, finding: ApiFinding): boolean {
    const lines = block.text.split("\n");
    const at = finding.line - block.firstLine;
    const above = lines.slice(0, at).findLast((line) => /^\s*\/[/*]/.test(line)) ?? "";
    if ([above, lines[at] ?? ""].flatMap(readComment).some(this.#doubts)) return true;
    const next = lines.findIndex((line, index) => index >= at && readComment(line).length > 0);
    const code = listCode(block);
    return next >= 0 && redoes(code.slice(next), code[at] ?? "", finding);
  }

  /** Other code could be the correction, unless it is plainly the step before or the step after. */
  #hasRival(index: number, finding: ApiFinding, isTaught: boolean): boolean {
    const block = this.blocks[index] as ReadBlock;
    const others = this.blocks.filter(
      (one) => one.isScript && !one.findings.some(({ word }) => word === finding.word),
    );
    const line = listCode(block)[finding.line - block.firstLine] ?? "";
    const next = others.find((one) => one.firstLine > block.firstLine);
    const between = next ? this.#gaps.slice(index + 1, this.blocks.indexOf(next) + 1).flat() : [];
    if (between.some(this.#doubts)) return true;
    if (redoes(others.flatMap(listCode), line, finding)) return !isTaught || next !== undefined;
    if (isTaught) return false;
    if (next) return !adds(between.at(-1) ?? "") || !buildsOn(next, block);
    const earlier = others.filter(({ findings }) => findings.length === 0);
    const isSetUp = (one: ReadBlock): boolean => buildsOn(block, one) && !sharesCall(one, line);
    return !earlier.every(isSetUp) && !adds(this.#gaps[index]?.at(-1) ?? "");
  }

  #isLedWithDoubt(index: number): boolean {
    const hasClean = this.blocks.some((one) => one.isScript && one.findings.length === 0);
    const lead = (this.#gaps[index] ?? []).slice(hasClean ? -2 : -1);
    const last = lead.at(-1) ?? "";
    // After a faulty block, "It was renamed:" speaks of that one and leads to the correction.
    if (!hasClean && this.blocks[index - 1]?.findings.length) return negates(last);
    return lead.some(this.#doubts) && !endsInAdvice(last);
  }

  /** The prose that follows a block may correct it, with a reservation or with code of its own. */
  #isFollowedByDoubt(index: number, isMentioned: boolean): boolean {
    const sequel = this.#gaps[index + 1] ?? [];
    const lead = this.#gaps[index]?.at(-1) ?? "";
    // The block is part of a sentence, as in "Look for … and delete it".
    const isQuoted = /\w$/.test(lead) && /^[a-z]/.test(sequel[0] ?? "");
    if (isQuoted || this.#doubts(sequel[0] ?? "")) return true;
    const isOffered = isMentioned || this.packages.some(({ name }) => credits(lead, name));
    const isNew = (word: string): boolean => !this.blocks.some(({ text }) => holds(text, word));
    return sequel
      .filter((one) => !isOffered || advises(one, ""))
      .flatMap((one) => one.match(/`[^`]+`/g) ?? [])
      .flatMap(listWords)
      .some(isNew);
  }

  /** Whether the block at `index` may be there to be corrected, as far as one name shows. */
  mayBeShownAsWrong(index: number, finding: ApiFinding): boolean {
    const { word, nearest } = finding;
    const isTaught = this.#isTaught(finding);
    const mentions = this.#listMentions(word);
    const contrasts = (one: string): boolean =>
      this.#doubts(one) || (!!nearest && one.includes("`") && holds(one, nearest));
    return (
      (!isTaught &&
        (mentions.some(contrasts) || this.#isFollowedByDoubt(index, mentions.length > 0))) ||
      this.#isLedWithDoubt(index) ||
      this.#isMarked(this.blocks[index] as ReadBlock, finding) ||
      this.#hasRival(index, finding, isTaught)
    );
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
    const advised = findings.filter((one) => stance.isAdvised(one));
    const isInDoubt = (one: ApiFinding): boolean =>
      !advised.includes(one) && stance.mayBeShownAsWrong(index, one);
    return findings.some(isInDoubt) ? advised : findings;
  });
}
