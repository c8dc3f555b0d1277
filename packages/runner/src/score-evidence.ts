import type { ScoredTrial } from "@pickled/receipts";
import type { ContextMode, SourceDocument } from "@pickled/scoring";
import {
  diagnoseProjectTrial,
  diagnoseTrial,
  type SourceIndex,
  scoreTrial,
} from "@pickled/scoring/internal";
import type { Contract } from "./contract.ts";

/** What a trial recorded before it was scored. */
export type TrialEvidence = Pick<
  ScoredTrial,
  | "index"
  | "response"
  | "toolCalls"
  | "stopReason"
  | "tokens"
  | "costUsd"
  | "durationMs"
  | "model"
  | "reusedFrom"
  | "project"
>;

interface ScoreOptions {
  evidence: TrialEvidence;
  question: string;
  contract: Contract;
  mode: ContextMode;
  source: SourceIndex | undefined;
  /** That source's files. */
  documents?: SourceDocument[];
}

/** The one path from evidence to a verdict, for live, resumed, reused and re-scored answers alike. */
export function scoreEvidence({
  evidence,
  question,
  contract,
  mode,
  source,
  documents = [],
}: ScoreOptions): ScoredTrial {
  const { index, response = "", toolCalls = [], stopReason = "completed" } = evidence;
  const { tokens, costUsd, durationMs, model, reusedFrom, project } = evidence;
  const score = scoreTrial({ answer: response, stopReason, mode, toolCalls, ...contract });
  const { factsMissed, misstatementsHit } = score;
  const scored = {
    mode,
    source,
    toolCalls,
    question,
    factsMissed,
    misstatementsHit,
    ...contract,
  };
  const diagnosis = project
    ? diagnoseProjectTrial({ ...scored, documents, project })
    : diagnoseTrial(scored);
  return {
    status: "scored",
    index,
    ...score,
    diagnosis,
    stopReason,
    tokens,
    costUsd,
    durationMs,
    model,
    reusedFrom,
    project,
    response,
    toolCalls,
  };
}
