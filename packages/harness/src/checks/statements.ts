import type { Match, Matcher, Statement, StatementDecision } from "@pickled/scoring";
import { decideStatements, MATCH_KEYS } from "@pickled/scoring/internal";
import { didYouMean, InputError, quantify } from "@pickled/system/internal";
import { findPatternMistake } from "../text/patterns.ts";
import {
  ANSWER_OPTIONS,
  type Answer,
  type AnswerOptions,
  type Check,
  type CheckInput,
  judged,
  listAnswers,
  NO_ANSWER,
  skipped,
  TEXTS,
} from "./check.ts";

interface StatementOptions extends AnswerOptions {
  ids?: string[];
  match?: Omit<Match, "matcher">;
  matcher?: Matcher;
}

type Kind = "facts" | "misstatements";

const SHARED = {
  options: {
    ...ANSWER_OPTIONS,
    ids: TEXTS,
    match: {
      type: "object",
      minProperties: 1,
      additionalProperties: false,
      properties: Object.fromEntries(MATCH_KEYS.map((key) => [key, TEXTS])),
    },
    matcher: { type: "string", enum: ["substring", "claim"] },
  },
  mistake: ({ ids, match }: StatementOptions): string | undefined =>
    ids && match
      ? 'has both "ids" and "match". Give each a check of its own.'
      : findPatternMistake(match?.regex ?? []),
  needsProject: ({ match }: StatementOptions): boolean => match === undefined,
};

function chosen(
  { statements }: CheckInput,
  kind: Kind,
  { ids, match }: StatementOptions,
): Record<string, Statement> {
  if (match) return { match: { match } };
  if (!statements) {
    const message =
      `This harness reads ${kind} from pickled.yml, and there is none. ` +
      "Run it in a project that has one.";
    throw new InputError({ code: "needs-project", message });
  }
  const declared = new Map(Object.entries(statements[kind]));
  const unknown = ids?.find((id) => !declared.has(id));
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, declared.keys()) || " Add it there.";
    const problem = `The harness names "${unknown}", which is not among the ${kind} in pickled.yml`;
    const message = `${problem}.${hint}`;
    throw new InputError({ code: "unknown-statement", message });
  }
  return Object.fromEntries([...declared].filter(([id]) => ids?.includes(id) ?? true));
}

/** Each statement that holds in each answer. */
function holding(
  input: CheckInput,
  kind: Kind,
  options: StatementOptions,
  answers: Answer[],
): { message: number; decision: StatementDecision }[] {
  const matcher = options.matcher ?? (options.match ? "claim" : input.statements?.matcher);
  const contract = { facts: {}, misstatements: {}, [kind]: chosen(input, kind, options), matcher };
  return answers.flatMap(({ message, text }) =>
    decideStatements({ answer: text, ...contract }).flatMap((decision) =>
      decision.holds ? { message, decision } : [],
    ),
  );
}

function nameStatement(kind: string, id: string, { match }: StatementOptions): string {
  return match ? `what ${JSON.stringify(match)} matches` : `the ${kind} "${id}"`;
}

export const factsStated: Check<StatementOptions> = {
  ...SHARED,
  summary: "Each fact is stated in some assistant message.",
  run(input, options) {
    const ids = Object.keys(chosen(input, "facts", options));
    const answers = listAnswers(input.trace, options);
    if (ids.length === 0) return skipped("pickled.yml declares no facts.");
    const stated = new Set(
      holding(input, "facts", options, answers).map(({ decision }) => decision.id),
    );
    const faults = ids
      .filter((id) => !stated.has(id))
      .map((id) => ({ reason: `No answer states ${nameStatement("fact", id, options)}.` }));
    return judged(faults, `${quantify(ids.length, "fact")} stated.`);
  },
};

export const noMisstatements: Check<StatementOptions> = {
  ...SHARED,
  summary: "No assistant message asserts a misstatement.",
  run(input, options) {
    const count = Object.keys(chosen(input, "misstatements", options)).length;
    const answers = listAnswers(input.trace, options);
    if (count === 0) return skipped("pickled.yml declares no misstatements.");
    if (answers.length === 0) return skipped(NO_ANSWER);
    const faults = holding(input, "misstatements", options, answers).map(
      ({ message, decision }) => ({
        reason: `This asserts ${nameStatement("misstatement", decision.id, options)}.`,
        message,
        span: decision.phrases.find(({ found }) => found)?.span,
      }),
    );
    return judged(
      faults,
      `${quantify(count, "misstatement")} looked for in ` +
        `${quantify(answers.length, "assistant message")}.`,
    );
  },
};
