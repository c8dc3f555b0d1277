import type { Diagnosis } from "@pickled/scoring";
import { quantify } from "@pickled/system/internal";
import {
  type Cell,
  getError,
  getPassed,
  getRuns,
  groupBy,
  isQuestionCell,
  ownEntry,
  type Run,
} from "../cells.ts";
import type { Attempt, BuildCell, Receipt, ScoredTrial } from "../types.ts";
import { listApiLines } from "./api.ts";
import { describeAbsence, describeHit } from "./phrases.ts";
import { formatPlace } from "./words.ts";

/** One line under a cell, in Pickled's own words. A `mark` does not count against the result. */
export interface Finding {
  kind: "failure" | "error" | "mark";
  text: string;
  /** ` (2 of 3 trials)`, or nothing where it holds for all. */
  share: string;
}

function explain(diagnosis: Diagnosis): string {
  const place = formatPlace(diagnosis);
  const { tool, toolCall } = diagnosis;
  const call = `${toolCall === undefined ? "" : ` ${toolCall + 1}`}${tool ? ` (${tool})` : ""}`;
  const where = `${place ? ` at ${place}` : ""}${call && ` in tool call${call}`}`;
  switch (diagnosis.cause) {
    case "not-in-source":
      return `the source never states it${place ? `; the nearest line is ${place}` : ""}`;
    case "not-used":
      return `the agent was given it${where} and left it out`;
    case "skill-not-loaded":
      return `the skill "${diagnosis.skill}" holds it${where}, and the agent never loaded it`;
    case "not-retrieved":
      return `no tool result held it${place ? `, though the source does at ${place}` : ""}`;
    case "not-known":
      return "the agent does not know it";
    case "taught-by-source":
      if (diagnosis.uncertain) return `the source shows it${where}, perhaps only as the old way`;
      return `the source itself asserts it${where}`;
    case "from-model":
      if (place) return `the agent brought it up, though the source warns against it${where}`;
      return "it is in nothing that the agent was given";
    case "unknown":
      return "the evidence shows no cause";
    default:
      return `see its cause${where}`;
  }
}

function withCause(what: string, diagnosis: Diagnosis | undefined): string {
  return diagnosis ? `${what}: ${explain(diagnosis)} [${diagnosis.cause}]` : what;
}

const VETOES = new Map([
  ["blank", "the answer is blank"],
  ["refusal", "the agent refused to answer"],
  ["declined", "the agent declined to answer"],
  ["max-turns", "the agent ran out of turns"],
]);

const isAboutMisstatement = ({ cause }: Diagnosis): boolean =>
  cause === "taught-by-source" || cause === "from-model";

function trialFailures(trial: ScoredTrial, facts: Receipt["facts"]): string[] {
  if (trial.verdict === "YES") return [];
  // A fact and a misstatement may share an id.
  const findCause = (id: string, misstatement: boolean): Diagnosis | undefined => {
    const own = (trial.diagnosis ?? []).filter((diagnosis) => diagnosis.id === id);
    return (
      own.find((diagnosis) => isAboutMisstatement(diagnosis) === misstatement) ??
      own.at(misstatement ? -1 : 0)
    );
  };
  const stopped = VETOES.get(trial.veto ?? "");
  const lines = [
    ...(stopped ? [`veto: ${stopped}`] : []),
    ...trial.misstatementsHit.map(
      (id) => withCause(`veto: misstatement ${id}`, findCause(id, true)) + describeHit(trial, id),
    ),
    ...listApiLines(trial).vetoes.map(({ text, cause }) =>
      cause ? `veto: ${text}. Cause: ${explain(cause)} [${cause.cause}]` : `veto: ${text}`,
    ),
    ...(trial.provenanceOk || stopped
      ? []
      : ["veto: no provenance, as no tool of this context was called with success"]),
    ...(trial.checks ?? []).flatMap(({ harness, id, status }) =>
      status === "fail" ? `veto: failed the check ${harness}/${id}` : [],
    ),
    ...trial.factsMissed.map(
      (id) =>
        withCause(`missed ${id}`, findCause(id, false)) +
        describeAbsence(trial, id, ownEntry(facts, id)?.match),
    ),
  ];
  return lines.length === 0 && trial.reason ? [trial.reason] : lines;
}

function attemptFailures({ status, reason, commands }: Attempt): string[] {
  if (status !== "failed") return [];
  const unnamed = commands.filter(({ passed, name }) => !passed && !reason?.includes(name));
  const outcomes = unnamed.map(({ group, name, timedOut, exitCode }) => {
    const ending = exitCode === null ? "did not finish" : `exited ${exitCode}`;
    return `${group} "${name}" ${timedOut ? "timed out" : ending}`;
  });
  return reason ? [reason, ...outcomes] : outcomes;
}

const listUnmet = ({ diagnosis = [] }: Attempt | BuildCell): string[] =>
  diagnosis.map((one) => withCause(`requires ${one.id}`, one));

function listFailures(run: Run, facts: Receipt["facts"]): string[] {
  if (run.status === "scored") return trialFailures(run, facts);
  return "commands" in run ? [...attemptFailures(run), ...listUnmet(run)] : [];
}

function listMarks(run: Run): string[] {
  const marks = run.status === "scored" ? listApiLines(run).notes : [];
  if (run.status === "scored" && run.passed && !run.factsCovered.length && !run.api?.isOnlyCheck)
    marks.push("no fact was checked: this pass only means an answer with no misstatement");
  if ("stopReason" in run && run.stopReason === "max-tokens")
    marks.push("cut off by maxTokens, and scored as it stood");
  if (run.status === "scored" && run.provenanceUnknown) {
    marks.push("provenance unknown: the provider hides whether its tool calls succeeded");
  }
  if (run.status === "scored" && run.redacted)
    marks.push("the verdict rests on a secret in the answer, which is redacted");
  if ("contextUsed" in run && run.contextUsed === false)
    marks.push("the agent did not use this context's tools");
  if (run.ownFetchTool) marks.push("a private site, read through Pickled's own fetch tool");
  if (run.callsMissing)
    marks.push("tool calls may be missing: the agent CLI's session file could not be read");
  if (run.reusedFrom !== undefined) marks.push(`reused from run ${run.reusedFrom}`);
  return marks;
}

/** Why a cell fell short, and what qualifies it. What several trials share is said once. */
export function listFindings(cell: Cell, { facts }: Receipt): Finding[] {
  const runs = getRuns(cell);
  // Most cells of a large run have nothing to say.
  const isWholePass =
    cell.verdict === "YES" &&
    getPassed(cell) === runs.length &&
    runs.length >= (cell.plannedTrials ?? 0);
  if (isWholePass && runs.every((run) => listMarks(run).length === 0)) return [];

  const unit = isQuestionCell(cell) ? "trial" : "attempt";
  const gather = (kind: Finding["kind"], listLines: (run: Run) => string[]): Finding[] =>
    [...groupBy(runs.flatMap(listLines), (line) => line)].map(([text, { length }]) => ({
      kind,
      text,
      share: length >= runs.length ? "" : ` (${length} of ${quantify(runs.length, unit)})`,
    }));

  const failures = gather("failure", (run) => listFailures(run, facts));
  const errors = gather("error", (run) => [getError(run) ?? []].flat());
  const marks = gather("mark", listMarks);
  const ofCell = (kind: Finding["kind"], text: string): Finding => ({ kind, text, share: "" });
  if (cell.error !== undefined && errors.length === 0) errors.push(ofCell("error", cell.error));
  if (cell.error === undefined && cell.verdict !== "YES" && failures.length === 0 && cell.reason)
    failures.push(ofCell("failure", cell.reason));
  if (!isQuestionCell(cell)) failures.push(...listUnmet(cell).map((one) => ofCell("failure", one)));
  if (runs.length < (cell.plannedTrials ?? 0))
    marks.push(ofCell("mark", `${runs.length} of ${cell.plannedTrials} ${unit}s ran`));
  return [...failures, ...errors, ...marks];
}

export function findingLine({ kind, text, share }: Finding): string {
  return kind === "error"
    ? `error${share}: ${text}`
    : `${kind === "mark" ? "note: " : ""}${text}${share}`;
}
