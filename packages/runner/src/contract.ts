import type { Config, QuestionSpec, StatementSpec } from "@pickled/config";
import type { Cues, Matcher } from "@pickled/scoring";

/** What a question's answers are held to. */
export interface Contract {
  facts: Record<string, StatementSpec>;
  misstatements: Record<string, StatementSpec>;
  matcher: Matcher;
  cues?: Cues;
}

export function pickStatements(
  all: Record<string, StatementSpec>,
  ids: string[],
): Record<string, StatementSpec> {
  return Object.fromEntries(ids.flatMap((id) => (all[id] ? [[id, all[id]]] : [])));
}

export function pickContract(config: Config, question: QuestionSpec): Contract {
  return {
    facts: pickStatements(config.facts, question.expects),
    misstatements: pickStatements(config.misstatements, question.rejects),
    matcher: config.matcher,
    cues: config.cues,
  };
}
