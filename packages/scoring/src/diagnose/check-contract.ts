import { listRequirements } from "../match/kinds.ts";
import { decideStatements, type ScoreAnswerOptions } from "../score-answer.ts";
import type { Contract, Match } from "../types.ts";
import type { SourceIndex } from "./source-index.ts";

const listHolding = (options: ScoreAnswerOptions): string[] =>
  decideStatements(options).flatMap(({ id, holds }) => (holds ? [id] : []));

export interface CheckContractOptions extends Contract {
  question: string;
  /** The local sources that the question's contexts inject. */
  sources?: {
    id: string;
    index: SourceIndex;
    /** Its files, to name in place of an id that the config does not hold. */
    location?: string;
  }[];
}

/** A flaw in a question's contract that shows without asking a model. It quotes nothing. */
export interface ContractWarning {
  code:
    | "fact-not-in-source"
    | "source-asserts-misstatement"
    | "source-may-assert-misstatement"
    | "question-gives-answer"
    | "fact-trips-misstatement";
  /** The fact or misstatement. */
  id: string;
  message: string;
  source?: string;
  file?: string;
  line?: number;
}

function sourceWarnings(options: CheckContractOptions): ContractWarning[] {
  const { sources = [], facts = {}, misstatements = {} } = options;
  const warnings: ContractWarning[] = [];
  for (const { id: source, index, location } of sources) {
    const [whole, part] = location
      ? [`The text of ${location}`, "This line"]
      : [`The source "${source}"`, `The source "${source}"`];
    for (const [id, fact] of Object.entries(facts)) {
      const { isStated, findNearest } = index.findFact(fact, options);
      if (isStated) continue;
      const message =
        `${whole} never states the fact "${id}": no section holds all of its ` +
        "phrases. Write it there, or change the fact's phrases.";
      warnings.push({ code: "fact-not-in-source", id, message, source, ...findNearest() });
    }
    for (const [id, { match }] of Object.entries(misstatements)) {
      const { stale, doubtful } = index.findMisstatement(match, options);
      const sure = `${part} asserts the misstatement "${id}". Correct ${location ? "it" : "that line"}.`;
      const unsure =
        `${part} shows the misstatement "${id}", perhaps only as the old way. ` +
        "Check this line, and mark it with <!-- pickled-ignore --> if it is right.";
      for (const place of stale)
        warnings.push({ code: "source-asserts-misstatement", id, message: sure, source, ...place });
      for (const place of doubtful)
        warnings.push({
          code: "source-may-assert-misstatement",
          id,
          message: unsure,
          source,
          ...place,
        });
    }
  }
  return warnings;
}

/** The least that an answer can say to meet a match, once for each `anyOf` phrase. */
function leastAnswers(match: Match): string[] {
  return listRequirements(match)
    .filter(({ literal }) => literal)
    .reduce(
      (answers, { entries }) =>
        answers.flatMap((answer) => entries.map((phrase) => `${answer}${phrase} …\n\n`)),
      [""],
    );
}

function clashWarnings({
  facts = {},
  misstatements,
  matcher,
  cues,
}: CheckContractOptions): ContractWarning[] {
  return Object.entries(facts).flatMap(([id, { match }]) => {
    const tripped = leastAnswers(match).map((answer) =>
      listHolding({ answer, misstatements, matcher, cues }),
    );
    return [...new Set(tripped.flat())].map((other): ContractWarning => {
      const always = tripped.every((ids) => ids.includes(other));
      const subject = always
        ? `Every answer that states the fact "${id}"`
        : `One anyOf phrase of the fact "${id}"`;
      const advice = matcher === "substring" ? ", or set matcher: claim" : "";
      const message =
        `${subject} trips the misstatement "${other}". ` +
        `Narrow the misstatement's phrases${advice}.`;
      return { code: "fact-trips-misstatement", id, message };
    });
  });
}

/** What is wrong with one question's contract, found with no model call. */
export function checkContract(options: CheckContractOptions): ContractWarning[] {
  const { question, facts, matcher, cues } = options;
  const givenAway = listHolding({ answer: question, facts, matcher, cues }).map(
    (id): ContractWarning => ({
      code: "question-gives-answer",
      id,
      message:
        `The question itself states the fact "${id}", so repeating it earns the fact. ` +
        "Reword the question or the fact.",
    }),
  );
  return [...sourceWarnings(options), ...givenAway, ...clashWarnings(options)];
}
