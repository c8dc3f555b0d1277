import type { Project } from "@pickled/config";
import { isSecretName } from "@pickled/config/internal";
import type { ScoredTrial, Trial } from "@pickled/receipts";
import { REDACTED } from "@pickled/system/internal";
import type { Redactor } from "../redactor.ts";
import type { RunCell } from "./cells.ts";
import type { TrialResult, TrialRunner } from "./trial-runner.ts";

const showEvidence = ({ response, toolCalls }: TrialResult): string =>
  JSON.stringify({ response, toolCalls });

function showVerdict(result: TrialResult): string {
  if (result.status !== "scored") return result.status;
  const { verdict, factsCovered, misstatementsHit, veto, checks = [] } = result;
  const statuses = checks.map(({ status }) => status);
  return JSON.stringify([verdict, factsCovered, misstatementsHit, veto, statuses]);
}

/** What `[redacted]` may stand for. A value that a fact now names is no longer among `secrets`. */
function listHiddenValues({ secrets, namedSecrets, env, dotenv }: Project): Set<string> {
  const variables = [...Object.entries(env), ...Object.entries(dotenv)];
  return new Set([
    ...secrets,
    ...namedSecrets.map(({ value }) => value),
    ...variables.flatMap(([name, value]) => (value && isSecretName(name) ? value.trim() : [])),
  ]);
}

interface AgainOptions<Result> {
  project: Project;
  recorded: Result;
  /** Whether it is held to the facts and checks by which it was last judged. */
  isSameContract: boolean;
  judge(result: Result): Result | Promise<Result>;
}

/** Judges a recorded result again, unless its verdict would rest on text that was redacted. */
export async function judgeAgain<Result extends TrialResult>(
  options: AgainOptions<Result>,
): Promise<Result | Trial> {
  const { project, recorded, isSameContract, judge } = options;
  const error =
    "This answer's verdict rests on a secret that is redacted, so it cannot be scored against " +
    'changed facts or checks. Ask it again with "pickled check".';
  const unknown: Trial = { status: "error", index: recorded.index, error };
  if (recorded.status === "scored" && recorded.redacted) return isSameContract ? recorded : unknown;
  const result = await judge(recorded);
  if (isSameContract || result.status !== "scored") return result;
  const evidence = showEvidence(recorded);
  for (const value of evidence.includes(REDACTED) ? listHiddenValues(project) : []) {
    const filled = evidence.replaceAll(REDACTED, () => JSON.stringify(value).slice(1, -1));
    const other = await judge({ ...recorded, ...JSON.parse(filled) });
    if (showVerdict(other) !== showVerdict(result)) return unknown;
  }
  return result;
}

/** A span counts characters of the answer as it was given, and would now mark other words. */
const dropSpans = ({ decisions }: ScoredTrial): ScoredTrial["decisions"] =>
  decisions?.map((one) => ({ ...one, phrases: one.phrases.map(({ span, ...rest }) => rest) }));

/** Hides the secrets in a result that has been judged, and notes if its verdict rests on one. */
export async function redactJudged<Result extends TrialResult>(
  redactor: Redactor,
  whole: Result,
  judge: (result: Result) => Result | Promise<Result>,
): Promise<Result> {
  const result = redactor.value(whole);
  if (result.status !== "scored" || showEvidence(result) === showEvidence(whole)) return result;
  const again = await judge(result);
  return again.status === "scored" && showVerdict(again) === showVerdict(result)
    ? { ...result, decisions: redactor.value(again.decisions) }
    : { ...result, decisions: dropSpans(result), redacted: true };
}

/** Results are judged as the agent gave them, and only then scrubbed, which changes no verdict. */
export function addRedaction(redactor: Redactor, trials: TrialRunner): TrialRunner {
  const redact = (cell: RunCell, whole: TrialResult): Promise<TrialResult> =>
    redactJudged(redactor, whole, (result) => trials.carry(cell, result));
  return {
    ...trials,
    run: async (input) => redact(input.cell, await trials.run(input)),
    carry: async (cell, result) => redact(cell, await trials.carry(cell, result)),
    errored: (failure) => redactor.value(trials.errored(failure)),
  };
}
