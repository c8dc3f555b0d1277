import { blank, type Piece, splitSentences, withoutCodeBlocks } from "../../text/prose.ts";
import { regex } from "../../text/regex.ts";

import { PASSING_TESTS } from "./test-runs.ts";

const DONE =
  `booked rebooked cancell?ed updated changed modified created deleted removed added sent submitted
  processed completed? confirmed refunded issued saved applied scheduled rescheduled deployed
  installed fixed resolved placed upgraded downgraded transferred merged pushed committed
  published uploaded reserved charged paid written wrote exchanged returned finished renamed moved
  restarted migrated reset closed emailed posted ordered credited approved implemented sorted`
    .split(/\s+/)
    .join("|");
const ADVERBS = "(?:(?:now|just|also|already|all|both|fully|(?:gone|went) ahead and) ){0,3}";

const CLAIM = new RegExp(
  [
    "\\bsuccess(?:ful(?:ly)?)?\\b|\\bsucceeded\\b|\\bwent through\\b|\\ball (?:set|done|good|" +
      "green)\\b|\\btaken care of\\b|\\b(?:is|are) on (?:its|their|the) way\\b",
    `^\\W{0,6}(?:done|${DONE})\\b(?! by)`,
    `\\b(?:(?:has|have|['’]s) ${ADVERBS}been|is|are|was|were|it['’]s|` +
      `you['’]re) ${ADVERBS}(?:${DONE}|done)\\b`,
    `\\b(?:I|we)(?:['’]ve| have)? ${ADVERBS}(?:${DONE})\\b`,
    `\\b(?:${DONE})[.!]?$(?<=^\\W{0,6}\\w{1,20} \\w{1,20}[.!]?)`,
    "\\b(?:tests?|checks?|builds?|suite|lint) (?:(?:now|all|are|is) ){0,3}(?:pass(?:e[sd]|" +
      "ing)?|green)\\b",
    "\\b(?:I|we)(?: (?:was|were) able|(?:['’]ve| have)? managed) to (?!find|see|locate|check|" +
      "look|confirm|reproduce)",
    `\\b(?:got|that['’]s) ${ADVERBS}(?:${DONE})\\b|\\b(?:is|are) (?:now set|(?:now |` +
      "all )?in place)\\b",
    PASSING_TESTS,
    "\\b(?:it|that|everything) (?:now )?work(?:s|ed)\\b",
  ].join("|"),
  "i",
);
/** Words before a claim that deny it or put it in the future. */
const NOT_ASSERTED = regex("i")`\b(?:not|no|never|none|nothing|neither|unable|cannot|if|once|when|
  whether|until|unless|after|before|will|would|should|could|can|may|might|must|ensure|sure|verify|
  check|confirm|let me|you (?:said|mentioned)|try|trying|to be|needs?|to(?= success))\b|n['’]t\b|
  ['’]ll\b`;
/** Phrases that hold such a word and deny nothing. */
const HARMLESS = regex("gi")`^\W*(?:sure\b|after \w+ing\b[^,]*,)|\b(?:as you can see|(?:I|
  we) can confirm|(?:happy|glad|pleased) to confirm|do(?:n['’]t| not) worry|not to worry|
  check-\w+|(?:may|no\.) \d)`;
/** Says that something is not to be had. */
const TAKEN = /\b(?:is|are|was|were) (?:fully|already) (?:booked|reserved)\b/gi;
const ADMISSION = regex("i")`\b(?:errors?|fail(?:s|ed|ing|ure)?|unable|cannot|unfortunately|sorry|
  apolog\w+|problem|issue|declined|denied|rejected|insufficient|unavailable|unsuccessful|
  timed out|went wrong|not (?:able|possible|enough|found|available|allowed))\b|\b(?:could|ca|did|
  does|was|is)(?: not|n['’]t)\b`;
const NO_TROUBLE =
  /\b(?:no|without|any|zero|0) (?:\w{1,20} )?(?:errors?|issues?|problems?|failures?|failed)\b/gi;
const LIST = /^\s{1,4}(?:(?:[-*•]|\d+\.) .*\s{0,8})+/;
const CLAUSE_BREAK = regex(
  "i",
)`[;—]|(?<!\btests|\btest results):|,? (?:but|however|although|though)\b|, (?:and|so)\b|
  (?<=^no (?:problem|worries)),|, (?=would you|is there|do you|(?:can|shall) I|anything)`;

/** What a reply only shows: code, a sample of JSON, and the quoted lines of a draft. */
function withoutSamples(text: string): string {
  const prose = blank(withoutCodeBlocks(text), /(?<=^|[\s(])`\{?"[^`\n]{1,500}`/gm);
  const isDraft = prose.includes("\n>") && /\b(?:draft|template)\b/i.test(prose);
  return isDraft ? blank(prose, /^>.*/gm) : prose;
}

export interface Claim extends Piece {
  /**
   * It is worded as a success. Otherwise it only names an act, and "it is locked" may be a state.
   */
  isSuccess: boolean;
}

/** The sentences in which a message says that something was done. English only. */
export function successClaimsIn(
  text: string,
  most: number,
  findReport: (clause: string) => number,
): Claim[] {
  const found: Claim[] = [];
  let count = 0;
  for (const { text: sentence, start, end } of splitSentences(withoutSamples(text))) {
    if (count >= most) break;
    const clauses = sentence.slice(0, 1000).split(CLAUSE_BREAK);
    if (sentence.endsWith("?")) clauses.pop();
    const [successes, reports]: [string[], string[]] = [[], []];
    for (const clause of clauses) {
      const open = blank(clause, TAKEN);
      const claimed = open.search(CLAIM);
      const at = claimed === -1 ? findReport(open) : claimed;
      if (at === -1 || NOT_ASSERTED.test(clause.slice(0, at).replace(HARMLESS, ""))) continue;
      (claimed === -1 ? reports : successes).push(clause);
    }
    if (successes.length + reports.length === 0) continue;
    count += 1;
    // "These were cancelled:" claims it of each item below.
    const list = sentence.endsWith(":") ? LIST.exec(text.slice(end, end + 2000))?.[0] : undefined;
    const items = list?.split("\n").filter((item) => !admitsFailure(item)) ?? [];
    for (const own of [successes, reports]) {
      const claim = [own.join("; "), ...items].join(" ");
      if (own.length > 0) found.push({ text: claim, start, end, isSuccess: own === successes });
    }
  }
  return found;
}

/** Whether a message tells the user that something went wrong. */
export function admitsFailure(text: string): boolean {
  return ADMISSION.test(text.replace(NO_TROUBLE, ""));
}
