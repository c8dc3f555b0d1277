import type { CodeBlock } from "@pickled/scoring/internal";

// An answer often quotes the code that it is about to correct, and says so only in passing. A veto
// needs the answer to stand behind its code, so any hint that it does not is enough.

const anyOf = (...forms: string[]): RegExp => new RegExp(`\\b(?:${forms.join("|")})\\b`, "i");

const NOT_WORKING = [
  "(?:(?:does|do|did|wo|ca)n['’]t|(?:does|do|will|can) ?not|never) (?:work|exist|compile|run)\\w*",
  "no (?:longer|such)|there (?:is no|is not an?|isn['’]t an?) (?:method|function|option|export)",
  "(?:this|that|which|it)(?: \\w+){0,2} (?:fail|throw|crash|break|cause)s?",
  "(?:this|that|which|it|what)(?:['’]s| is| was)(?: \\w+)? (?:wrong|incorrect|invalid|broken)",
  "(?:wrong|incorrect|broken|buggy|failing) (?:way|code|version|line|call|import)|mistakes?|culprit",
];
/** In the sentence that leads to a block. */
const DOUBTS = anyOf(
  ...NOT_WORKING,
  "old|older|outdated|legacy|obsolete|previously|formerly|(?<!(?:is|are|be) )used to",
  "tempt\\w+|naive\\w*|(?:might|may|would) (?:try|expect|think|reach|have|write|be nice)",
  "(?:probably|likely) (?:looks?|ha[sv]e?|wrote|\\w+ing)|your (?:current|existing|original) code",
  "you (?:have|wrote|had)(?= (?:this|something|code)\\b|\\W*$)|for comparison",
  "(?:dropped|removed) th(?:is|ese)|\\d+(?:\\.[\\dx]+)* (?:and|or) (?:below|earlier|lower)",
  "(?:error|problem|bug) (?:is|comes|means)|guess(?:ing)? your?",
  "(?:people|users|posts|tutorials|guides)(?: \\w+)? (?:try|suggest|show|write|expect)",
  "^\\W*(?:instead of|rather than|replace|change|swap)",
);
/** "The old way is gone, so use this:" ends by standing behind its block. */
const ENDORSES = /(?:(?:^|[,;—]|\bso) *(?:use|write|call|do)\b[^,;]*|\binstead|\bwith this)\W*$/i;
/** In the sentence that follows a block. */
const RETRACTS = anyOf(
  ...NOT_WORKING,
  "instead(?! of)|renamed|replaced|removed|becomes|should (?:now )?be(?=\\W*$)|(?:the|to) fix",
  "correct|fixed (?:version|code)|what works|right way|(?:change|replace|rewrite|update) (?:it|that|this)",
);
/** The sentence runs on past the block, as in "Code like … needs to go through `pipe`". */
const RUNS_ON = /^\s*(?!(?:and|or|then|where|which|so|in|if)\b)[a-z]+(?![\w./-])/;
const GONE =
  "(?:was|were|is|are|been|got) (?:removed|renamed|replaced|dropped|gone)|no longer|" +
  "(?:is|are|does|do)(?:n['’]t| not) (?:an?|part|built|exist)";
const SUPPLIED = anyOf(
  "assum\\w+|augment\\w+|your own|custom (?:propert|method|field|helper)\\w*",
  "you(?:['’]ve| have)?(?: already)? (?:added|attached|defined|assigned|set)",
);

const MIN_KEPT_WORDS = 3;

const splitSentences = (prose: string): string[] =>
  prose.split(/(?<=[.!?])\s+|\n\s*\n/).filter((sentence) => /\w/.test(sentence));

/** Whether the words next to an answer's block show it as a fault, or as the way of the past. */
export function disownsBlock(lines: string[], blocks: CodeBlock[], index: number): boolean {
  const readGap = (after: number): string[] => {
    const { [after]: above, [after + 1]: below } = blocks;
    const start = above ? above.firstLine + above.text.split("\n").length : 0;
    return splitSentences(lines.slice(start, below && Math.max(0, below.firstLine - 2)).join("\n"));
  };
  const lead = readGap(index - 1).at(-1) ?? "";
  if (DOUBTS.test(lead) && !ENDORSES.test(lead.slice(-200))) return true;
  const [sequel = ""] = index + 1 < blocks.length ? readGap(index) : [];
  return RETRACTS.test(sequel) || RUNS_ON.test(sequel);
}

/** Whether the next block writes a line again without its wrong name, whatever the prose says. */
export function isRewritten(line: string, word: string, next: CodeBlock | undefined): boolean {
  if (!next || next.text.includes(word)) return false;
  const listWords = (code: string): string[] => code.match(/[\w$]+/g) ?? [];
  const kept = [...new Set(listWords(line.replaceAll(word, "")))];
  if (kept.length < MIN_KEPT_WORDS) return false;
  return next.text.split("\n").some((other) => kept.every((one) => listWords(other).includes(one)));
}

/** Whether an answer says that the product lacks a name, or that the reader supplies it. */
export function disownsName(lines: string[], word: string): boolean {
  const name = `(?<![\\w$])${word.replace(/\W/g, "\\$&")}(?![\\w$])`;
  const denied = new RegExp(`${name}[^,;.:]{0,20} (?:${GONE})\\b|\\bno \`[\\w.]*${name}`);
  const quoted = new RegExp(`[.\`]${name}`);
  return lines
    .filter((line) => line.includes(word))
    .flatMap(splitSentences)
    .some((one) => denied.test(one) || (quoted.test(one) && SUPPLIED.test(one)));
}
