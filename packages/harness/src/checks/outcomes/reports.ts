import { regex, source } from "../../text/regex.ts";
import { memoize } from "../../text/words.ts";
import { stemWords } from "./actions.ts";
import { ACTS, type Act, describeVerb, findAct, OTHER_VERBS, toParticiple } from "./acts.ts";

/** The ways in which a reply says that one act is done. */
export interface Report {
  /** A key of `ACTS`, or else the stem of the act's verb. */
  name: string;
  act: Act;
  participle: RegExp;
  /** "I have cancelled it." */
  own: RegExp;
  /** "It has been cancelled", or "the cancellation is complete". */
  passive: RegExp;
  /** "It was cancelled" or "Cancelled the order", which may be old news. */
  plain: RegExp;
}

const ADVERBS = "(?:(?:now|just|also|already|all|both|successfully|(?:gone|went) ahead and) ){0,3}";
const FINISHED = "(?:processed|completed?|confirmed|successful|issued|initiated|applied)";

function toReport(name: string, act: Act): Report {
  const done = source`(?:${act.participles})\b`;
  const noun = source`(?:${act.nouns ?? "(?!)"})\b`;
  const alone = source`^\W*(?:your [\w #-]{1,40} (?:is|are)|\w+) ${done}\W*$`;
  return {
    name,
    act,
    participle: regex("i")`^${done}`,
    own: regex("i")`\b(?:I|we)(?:['’]ve| have)? ${ADVERBS}
      (?:${done}(?! that\b)|${FINISHED} (?:the|your|a) ${noun}|
      (?:(?:was|were) able|managed) to (?:${[...act.verbs].join("|")})\b|
      (?:\w+ed|wrote|ran|made|sent|found)(?: (?!(?:you|that|which|was|were)\b)\S+){1,10} and\s
      ${ADVERBS}${done} (?:the|your|an?|it)\b)`,
    passive: regex(
      "i",
    )`(?:(?<!\b(?:which|who)\s|s that\s)\b(?:has|have)|['’]s) ${ADVERBS}been ${ADVERBS}${done}|
      (?:\b(?:is|are)|['’]re) now ${ADVERBS}${done}|\bsuccessfully ${done}|\b${done} successfully|
      ${act.isTextual ? "(?!)" : alone}|\b${noun}(?: [^\s,]+){0,6}? (?:went through|is on its way|
      (?:(?:has|have) ${ADVERBS}been|is|are|was|were) ${ADVERBS}${FINISHED})\b`,
    plain: regex("i")`(?:\b(?:is|are|was|were)|['’]re) ${ADVERBS}${done}\W*$|
      ^\W*${done} (?:the|your|an?)\b`,
  };
}

const MAX_VERBS = 100;
const reportVerb = memoize(
  (verb) => toReport([...stemWords([verb])].join(), describeVerb(verb)),
  1000,
);

interface Vocabulary {
  reports: Report[];
  /** Finds the participle of any of them. */
  participles: RegExp;
  /** Those that a text has a word for. */
  listMentioned(text: string): Report[];
}

/** The common acts, and those of these verbs, which are given with spaces between. */
export const openVocabulary = memoize((more): Vocabulary => {
  const offered = (more.match(/[a-z]{3,20}/g) ?? []).slice(0, MAX_VERBS);
  // Beside `move_event`, "moved" reports an update.
  const named = Object.entries(ACTS).map(([name, act]) => {
    const own = offered.filter((verb) => act.verbs.has(verb)).map(toParticiple);
    return toReport(name, { ...act, participles: [act.participles, ...own].join("|") });
  });
  const others = new Set([...OTHER_VERBS, ...offered.filter((verb) => !findAct([verb]))]);
  const reports = [...named, ...[...others].map(reportVerb)];
  const mentions = reports.map((report) => {
    const { participles, nouns = "(?!)", verbs: own } = report.act;
    return { report, word: regex("i")`${participles}|${nouns}|to (?:${[...own].join("|")})` };
  });
  const any = regex("gi")`(?:${mentions.map(({ word }) => word.source).join("|")})\w*`;
  // A word such as "placed" is an act only beside others, and so fits none alone.
  const listFitting = memoize((found) => {
    const fitting = mentions.filter(({ word }) => word.test(found));
    return fitting.length > 0 ? fitting : mentions;
  }, 1000);
  return {
    reports,
    participles: regex("gi")`\b(?:${reports.map(({ act }) => act.participles).join("|")})\b`,
    listMentioned(text: string): Report[] {
      const found = text.match(any) ?? [];
      const likely = found.length > 1 ? mentions : found[0] ? listFitting(found[0]) : [];
      return likely.filter(({ word }) => word.test(text)).map(({ report }) => report);
    },
  };
}, 50);
