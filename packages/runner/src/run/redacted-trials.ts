import type { ScoredTrial, Trial } from "@pickled/receipts";
import type { Redactor } from "../redactor.ts";
import type { TrialResult, TrialRunner } from "./trial-runner.ts";

const showEvidence = ({ response, toolCalls }: TrialResult): string =>
  JSON.stringify([response, toolCalls]);

function showVerdict(result: TrialResult): string {
  if (result.status !== "scored") return result.status;
  const { verdict, factsCovered, misstatementsHit, veto, checks = [] } = result;
  const statuses = checks.map(({ status }) => status);
  return JSON.stringify([verdict, factsCovered, misstatementsHit, veto, statuses]);
}

/** What is left of a trial whose verdict rests on a secret: it stands only under the same rules. */
export function keepRedactedVerdict(trial: ScoredTrial, isSameContract: boolean): Trial {
  const error =
    "This answer's verdict rested on a secret that is redacted, so it cannot be scored against " +
    'changed facts or checks. Ask it again with "pickled check".';
  return isSameContract ? trial : { status: "error", index: trial.index, error };
}

/** Results are judged as the agent gave them, and only then scrubbed, which changes no verdict. */
export function addRedaction(redactor: Redactor, trials: TrialRunner): TrialRunner {
  return {
    ...trials,
    async run(input) {
      const whole = await trials.run(input);
      const result = redactor.value(whole);
      if (result.status !== "scored" || showEvidence(result) === showEvidence(whole)) return result;
      const again = await trials.carry(input.cell, result);
      return showVerdict(again) === showVerdict(result) ? result : { ...result, redacted: true };
    },
    carry: async (cell, result) => redactor.value(await trials.carry(cell, result)),
    errored: (failure) => redactor.value(trials.errored(failure)),
  };
}
