import { scoreRun } from "@pickled/scoring/internal";
import { groupDigits, quantify } from "@pickled/system/internal";
import { getCells, isErrored, listCountedCells } from "./cells.ts";
import { assumeScore, countErroredTrials } from "./errored-trials.ts";
import type { Gate, Receipt } from "./types.ts";

/** Whether a run passes. `failed` stands for exit 1, `not-measured` for 3, the rest for 0. */
export function gateOf(receipt: Receipt): Gate {
  const { status, summary, threshold, plan } = receipt;
  if (status === "planned") return { outcome: "none", reason: "This is a plan: nothing ran." };
  if (status !== "complete")
    return notMeasured("The run is unfinished, and a partial receipt never passes a gate.");

  const broken = (receipt.builds ?? []).filter(({ cells }) =>
    cells.some((cell) => cell.verifierProof === "failed"),
  );
  if (broken.length > 0) {
    return notMeasured(
      `The verifier is broken for ${broken.map(({ id }) => `"${id}"`).join(", ")}.`,
    );
  }
  const isEmptyShard = plan.shard !== undefined && summary.total === 0 && summary.errors === 0;
  if (!plan.shard && summary.total === 0 && getCells(receipt).some((cell) => !isErrored(cell))) {
    const reason = "Only controls ran, and they have no part in the score.";
    return threshold === undefined ? { outcome: "none", reason } : notMeasured(reason);
  }
  if (measuredCells(receipt) === 0 && !isEmptyShard) return notMeasured("No cell was measured.");
  if (summary.errors > measuredCells(receipt)) {
    const share = `${groupDigits(summary.errors)} of ${quantify(summary.total, "cell")}`;
    return notMeasured(`${share} errored, which is most of the run.`);
  }
  if (plan.shard)
    return {
      outcome: "none",
      reason: "A shard applies no threshold: merge the shards for the gate.",
    };
  if (threshold === undefined) return { outcome: "none", reason: "No threshold is set." };
  if (summary.errors > 0) {
    return notMeasured(
      `${quantify(summary.errors, "cell")} errored, and a threshold needs every cell measured.`,
    );
  }
  const cells = listCountedCells(receipt);
  const errored = countErroredTrials(cells);
  if (errored > 0) {
    const [low = 0, high = 0] = [0, 100].map((assumed) =>
      scoreRun(cells.map((cell) => assumeScore(cell, assumed))),
    );
    if (low < threshold && high >= threshold) {
      return notMeasured(
        `${quantify(errored, "trial")} errored, so the score could be anything from ${low} to ` +
          `${high}, on either side of the threshold. Try them again with --resume.`,
      );
    }
  }
  return summary.score >= threshold
    ? {
        outcome: "passed",
        reason: `The score of ${summary.score} reaches the threshold of ${threshold}.`,
      }
    : {
        outcome: "failed",
        reason: `The score of ${summary.score} is under the threshold of ${threshold}.`,
      };
}

/** The threshold's outcome or the comparison's, whichever decides the exit code. */
export function decideOutcome(receipt: Receipt): Gate["outcome"] {
  const { outcome } = gateOf(receipt);
  const compared = receipt.comparison?.outcome ?? "passed";
  return compared === "passed" || outcome === "not-measured" ? outcome : compared;
}

export function measuredCells({ summary }: Pick<Receipt, "summary">): number {
  return summary.yes + summary.partial + summary.no;
}

function notMeasured(reason: string): Gate {
  return { outcome: "not-measured", reason };
}
