import type { Project } from "@pickled/config";
import type { ScoredTrial, Trial } from "@pickled/receipts";
import type { PhraseDecision } from "@pickled/scoring";
import { REDACTED } from "@pickled/system/internal";
import type { Redactor } from "../redactor.ts";
import type { RunCell } from "./cells.ts";
import type { TrialResult, TrialRunner } from "./trial-runner.ts";

const showEvidence = ({ response, toolCalls }: TrialResult): string =>
  JSON.stringify({ response, toolCalls });

const listPhrases = ({ decisions = [] }: Pick<ScoredTrial, "decisions">): PhraseDecision[] =>
  decisions.flatMap(({ phrases }) => phrases);

function showVerdict(result: TrialResult): string {
  if (result.status !== "scored") return result.status;
  const { verdict, factsCovered, misstatementsHit, veto, checks = [] } = result;
  const statuses = checks.map(({ status }) => status);
  const found = listPhrases(result).map((phrase) => phrase.found);
  return JSON.stringify([verdict, factsCovered, misstatementsHit, veto, statuses, found]);
}

interface AgainOptions<Result> {
  project: Project;
  redactor: Redactor;
  recorded: Result;
  /** Whether it is held to the facts and checks by which it was last judged. */
  isSameContract: boolean;
  judge(result: Result): Result | Promise<Result>;
}

/** Judges a recorded result again, unless its verdict would rest on text that was redacted. */
export async function judgeAgain<Result extends TrialResult>(
  options: AgainOptions<Result>,
): Promise<Result | Trial> {
  const { project, redactor, recorded, isSameContract, judge } = options;
  const error =
    "This answer's verdict may rest on a secret that is redacted, so it cannot be scored " +
    'against changed facts or checks. Ask it again with "pickled check".';
  const unknown: Trial = { status: "error", index: recorded.index, error };
  if (recorded.status === "scored" && recorded.redacted) return isSameContract ? recorded : unknown;
  const result = await judge(recorded);
  const evidence = showEvidence(recorded);
  if (isSameContract || result.status !== "scored" || !evidence.includes(REDACTED)) return result;
  const { secretTags = [], ...before } = recorded as Partial<ScoredTrial>;
  const stillSet = [...project.secrets, ...project.namedSecrets.map(({ value }) => value)]
    .map((value) => JSON.stringify(value).slice(1, -1))
    .filter((value) => secretTags.includes(redactor.tag(value)));
  for (const value of stillSet) {
    const other = await judge({ ...recorded, ...JSON.parse(evidence.split(REDACTED).join(value)) });
    if (showVerdict(other) !== showVerdict(result)) return unknown;
  }
  if (new Set(stillSet).size >= Math.max(1, secretTags.length)) return result;
  // A secret that is gone may hold any phrase for which the whole answer was never searched.
  const searched = new Set(listPhrases(before).map(({ phrase }) => phrase));
  const isSettled = listPhrases(result).every(({ phrase, found }) => found || searched.has(phrase));
  return isSettled && !result.checks?.length ? result : unknown;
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
  const tags = new Set(result.secretTags);
  redactor.replace(showEvidence(whole), (secret) => {
    tags.add(redactor.tag(secret));
    return secret;
  });
  const tagged = { ...result, secretTags: [...tags] };
  const again = await judge(result);
  return again.status === "scored" && showVerdict(again) === showVerdict(result)
    ? { ...tagged, decisions: redactor.value(again.decisions) }
    : { ...tagged, decisions: dropSpans(result), redacted: true };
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
