import type { ApiFinding, ApiPackage } from "@pickled/scoring";
import type { CodeBlock } from "@pickled/scoring/internal";
import { namesEarlierMajor } from "./other-release.ts";
import { holds, listCode, readComment, rewrites, toPattern } from "./rewrites.ts";
import * as says from "./stance.ts";

// An answer stands behind its code, unless it shows a block in order to correct it. That takes
// plain words where the block is offered to the reader, and only a hint where it is not.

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
  readonly #isForeign: boolean;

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
    this.#isForeign = says.isForeign(this.#gaps.flat().join("\n"));
  }

  #isForEarlier = (sentence: string): boolean => namesEarlierMajor(sentence, this.packages);

  #condemns = (sentence: string): boolean =>
    says.condemns(sentence) || this.#isForEarlier(sentence);

  #credits = (sentence: string): boolean =>
    this.packages.some(({ name }) => says.credits(sentence, name));

  /** The sentences that single out a name, as code or as a word that prose has no other use for. */
  #listMentions(word: string): string[] {
    const mention = new RegExp(`${/^[a-z]+$/.test(word) ? "[.`]" : ""}${toPattern(word)}`);
    return this.#sentences.filter((one) => one.includes(word) && mention.test(one));
  }

  isSupplied = ({ word }: ApiFinding): boolean => this.#listMentions(word).some(says.supplies);

  isAdvised = ({ word }: ApiFinding): boolean =>
    this.#listMentions(word).some(
      (one) =>
        !this.#isForEarlier(one) && (says.advises(one, toPattern(word)) || this.#credits(one)),
    );

  /** A sentence about the name itself rejects it, or sets the real name against it. */
  #isDenied({ word, nearest }: ApiFinding): boolean {
    return this.#listMentions(word).some(
      (one) =>
        this.#condemns(one) ||
        says.denies(one, toPattern(word)) ||
        (!!nearest && one.includes("`") && holds(one, nearest) && !says.offers(one)),
    );
  }

  /** A comment condemns its line, or heads it while a later comment heads its correction. */
  #isMarked(block: ReadBlock, finding: ApiFinding): boolean {
    const lines = block.text.split("\n");
    const at = finding.line - block.firstLine;
    const isHeading = (line: string): boolean => /^\s*\/[/*]/.test(line);
    const above = lines.slice(0, at).findLast(isHeading);
    if ([above ?? "", lines[at] ?? ""].flatMap(readComment).some(this.#condemns)) return true;
    const next = lines.findIndex((line, index) => index > at && isHeading(line));
    if (!above || next < 0 || says.offers(above)) return false;
    const code = listCode(block);
    return says.points(above) || rewrites(code.slice(next), code[at] ?? "", finding);
  }

  /** Something hints that the block is a quote, and other code or prose may correct it. */
  #mayBeQuoted(index: number, finding: ApiFinding): boolean {
    const block = this.blocks[index] as ReadBlock;
    const { [index]: leads = [], [index + 1]: sequel = [] } = this.#gaps;
    const clean = this.blocks.filter(
      (one) => one.isScript && !one.findings.some(({ word }) => word === finding.word),
    );
    const [lead = "", first = ""] = [leads.at(-1), sequel[0]];
    const isPointedAt = this.#isForeign || says.points(lead) || says.runsOn(lead, first);
    if (isPointedAt) return clean.length > 0 || sequel.length > 0;
    const mayCorrect = (one: string): boolean => says.hedges(one) || one.includes("`");
    if (leads.slice(-2).some(says.hedges)) return clean.length > 0 || sequel.some(mayCorrect);
    const next = clean.find((one) => one.firstLine > block.firstLine);
    if (!next) return says.contrasts(first) && sequel.some((one) => one.includes("`"));
    const between = this.#gaps.slice(index + 1, this.blocks.indexOf(next) + 1).flat();
    const nextLead = between.at(-1) ?? "";
    if (says.leadsToVariant(nextLead)) return false;
    const line = listCode(block)[finding.line - block.firstLine] ?? "";
    if (rewrites(listCode(next), line, finding)) return true;
    // "In Acme, it is:" tells that the block above was another product's.
    const turns = (one: string): boolean =>
      says.contrasts(one) || this.packages.some(({ name }) => holds(one.toLowerCase(), name));
    return !says.leadsToNextStep(nextLead) && between.some(turns);
  }

  /** Whether the block at `index` may be there to be corrected, as far as one name shows. */
  mayBeShownAsWrong(index: number, finding: ApiFinding): boolean {
    if (this.#isDenied(finding) || this.#isMarked(this.blocks[index] as ReadBlock, finding)) {
      return true;
    }
    const lead = this.#gaps[index]?.at(-1) ?? "";
    if (says.endsInAdvice(lead)) return false;
    // After a faulty block, "It was renamed:" speaks of that one and leads to the correction.
    const isCorrection =
      this.blocks[index - 1]?.findings.length &&
      this.blocks.every((one) => !one.isScript || one.findings.length > 0) &&
      /\b(?:renamed|replaced|moved)\b/.test(lead);
    if (isCorrection) return false;
    const sequel = this.#gaps[index + 1]?.[0] ?? "";
    if (this.#condemns(lead)) return true;
    if (!says.offers(lead) && !this.#credits(lead)) {
      return this.#condemns(sequel) || this.#mayBeQuoted(index, finding);
    }
    // What follows an offer may be about anything, unless it points back at the block.
    return (
      /^\W*(?:th(?:is|at)|but|however|unfortunately)\b/i.test(sequel) && this.#condemns(sequel)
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
    const advised = findings.filter(stance.isAdvised);
    const isInDoubt = (one: ApiFinding): boolean =>
      !advised.includes(one) && stance.mayBeShownAsWrong(index, one);
    return findings.some(isInDoubt) ? advised : findings;
  });
}
