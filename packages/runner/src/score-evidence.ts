import type { ScoredTrial } from "@pickled/receipts";
import type { ContextMode } from "@pickled/scoring";
import { diagnoseTrial, type SourceIndex, scoreTrial } from "@pickled/scoring/internal";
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
>;

interface ScoreOptions {
  evidence: TrialEvidence;
  question: string;
  contract: Contract;
  mode: ContextMode;
  source: SourceIndex | undefined;
}

/** The one path from evidence to a verdict, for live, resumed, reused and re-scored answers alike. */
export function scoreEvidence({
  evidence,
  question,
  contract,
  mode,
  source,
}: ScoreOptions): ScoredTrial {
  const { index, response = "", toolCalls = [], stopReason = "completed" } = evidence;
  const { tokens, costUsd, durationMs, model, reusedFrom } = evidence;
  const score = scoreTrial({ answer: response, stopReason, mode, toolCalls, ...contract });
  const { factsMissed, misstatementsHit } = score;
  const diagnosis = diagnoseTrial({
    mode,
    source,
    toolCalls,
    question,
    factsMissed,
    misstatementsHit,
    ...contract,
  });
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
    response,
    toolCalls,
  };
}
