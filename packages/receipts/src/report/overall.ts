import { groupDigits, quantify, type Section, type Tone } from "@pickled/system/internal";
import { getCells, getError, getRuns } from "../cells.ts";
import { decideOutcome, gateOf, measuredCells } from "../gate.ts";
import { hasEvidence } from "../safe.ts";
import type { Receipt } from "../types.ts";
import { noteUnseenFiles } from "./skills.ts";
import { joinFirstNames, type ReportInput } from "./words.ts";

export interface Overall {
  /** `Overall: 100 / 100 · threshold 80 · run passes` */
  headline: string;
  /** The last part of the headline, where a gate applies. */
  verdict: string | undefined;
  /** The sentence under it. */
  advice: string;
  tone: Tone;
}

const VERDICTS = {
  passed: "run passes",
  failed: "run fails",
  "not-measured": "run fails (not measured)",
  none: undefined,
};

function writeAdvice(receipt: Receipt): string {
  const { partial, no, errors } = receipt.summary;
  const measured = measuredCells(receipt);
  const gate = gateOf(receipt);
  const isBuilds = receipt.kind === "builds";
  const shortfall = `${groupDigits(partial + no)} of ${quantify(measured, errors > 0 ? "measured cell" : "cell")} fell short.`;
  const sentences = [
    partial + no > 0 && shortfall,
    gate.outcome === "not-measured" && gate.reason,
    gate.outcome !== "not-measured" &&
      errors > 0 &&
      `${quantify(errors, "cell")} errored, which the score leaves out.`,
    receipt.comparison &&
      receipt.comparison.outcome !== "passed" &&
      `The comparison with ${receipt.comparison.base?.ref ?? "the baseline"} fails.`,
  ].filter(Boolean);
  if (sentences.length > 0) return sentences.join(" ");
  if (measured === 0 && getCells(receipt).length > 0) return gate.reason;
  if (receipt.plan.shard)
    return measured === 0 ? "This shard has no cells." : "Every cell of this shard passed.";
  return isBuilds ? "Every build passed its verifier." : "Every question met its checks.";
}

export function describeOverall(receipt: Receipt): Overall {
  const { threshold, summary, plan } = receipt;
  const outcome = decideOutcome(receipt);
  const verdict = VERDICTS[outcome];
  const cells = getCells(receipt);
  const measured = cells.filter(({ error }) => error === undefined).length;
  const planned = receipt.status === "partial" && !plan.shard ? plan.selectedCells : cells.length;
  const parts = [
    `Overall: ${measuredCells(receipt) === 0 ? "no score" : `${summary.score} / 100`}`,
    measured < planned && `${groupDigits(measured)} of ${quantify(planned, "cell")} measured`,
    plan.shard && `shard ${plan.shard.index}/${plan.shard.count}`,
    receipt.status === "partial" && "partial",
    threshold !== undefined && !plan.shard && `threshold ${threshold}`,
    verdict,
  ];
  const tone = outcome === "none" ? "plain" : outcome === "passed" ? "good" : "bad";
  return {
    headline: parts.filter(Boolean).join(" · "),
    verdict,
    advice: writeAdvice(receipt),
    tone,
  };
}

export function describeGate({ receipt }: ReportInput): Section[] {
  if (receipt.status === "planned") return [];
  const { headline, advice, tone } = describeOverall(receipt);
  return [{ blocks: [{ text: { text: headline, tone, bold: true } }, { text: advice }] }];
}

/** What a reader must know to take the figures rightly. */
export function describeNotes({ receipt, verbose }: ReportInput): Section[] {
  const { plan, sandbox, status } = receipt;
  const cells = getCells(receipt);
  const runs = cells.flatMap(getRuns);
  const unit = receipt.kind === "builds" ? "attempt" : "trial";
  const used = new Set(
    plan.cells?.map(({ agent }) => agent) ?? cells.map(({ coord }) => coord.agent),
  );
  const controls = (receipt.agents ?? []).filter(
    ({ id, provider }) => provider === "keyword" && used.has(id),
  );
  const controlContexts = [
    ...new Set(cells.flatMap(({ control, coord }) => (control ? coord.context : []))),
  ];
  const unproven = (receipt.builds ?? []).filter((build) =>
    build.cells.some((cell) => cell.verifierProof === "not_declared" && cell.error === undefined),
  );
  const planned = plan.shard?.executions ?? plan.selectedExecutions;
  const reused = runs.filter((run) => run.reusedFrom !== undefined).length;
  const leftOut = cells.flatMap((cell) =>
    cell.error === undefined ? getRuns(cell).filter(getError) : [],
  ).length;
  const notes = [
    ...noteUnseenFiles(plan, cells),
    status === "partial" &&
      `This receipt is partial: ${groupDigits(runs.length)} of ${quantify(planned, unit)} ran.`,
    plan.shard &&
      `Shard ${plan.shard.index}/${plan.shard.count} applies no threshold: "pickled merge" gives the gate of the run.`,
    plan.selectedCells < plan.expandedCells &&
      `Filters and sampling kept ${groupDigits(plan.selectedCells)} of ${quantify(plan.expandedCells, "cell")}${plan.seed ? ` (seed ${plan.seed})` : ""}.`,
    controlContexts.length > 0 &&
      `The score leaves out the ${controlContexts.length > 1 ? "controls" : "control"} ${joinFirstNames(controlContexts)}.`,
    ...controls.map(
      ({ id }) => `"${id}" is keyword search, not a model: it shows what plain search would find.`,
    ),
    sandbox === "bubblewrap" && "Sandbox: bubblewrap.",
    sandbox === "none" &&
      "Sandbox: none. Agents could read the project, reference solutions included.",
    unproven.length > 0 &&
      `No reference solution proves the verifier of ${joinFirstNames(unproven.map(({ id }) => id))}.`,
    leftOut > 0 &&
      `The counts leave out ${quantify(leftOut, `errored ${unit}`)} in cells that were measured.`,
    reused > 0 && `${quantify(reused, unit)} reused from earlier runs, at no cost to this one.`,
    verbose &&
      status !== "planned" &&
      !hasEvidence(receipt) &&
      "This receipt holds no evidence: it was saved CI-safe, without --verbose.",
  ];
  const blocks = notes.filter((note) => typeof note === "string").map((text) => ({ text }));
  return blocks.length === 0 ? [] : [{ blocks }];
}
