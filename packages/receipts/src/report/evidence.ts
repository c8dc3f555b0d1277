import { stripVTControlCharacters } from "node:util";
import type { StatementDecision, ToolCall } from "@pickled/scoring";
import type { Block } from "@pickled/system/internal";
import { type Cell, getRuns, isQuestionCell, type Run } from "../cells.ts";
import type { Attempt, AttemptCommand } from "../types.ts";
import { describeProjectUse } from "./skills.ts";

/** Quoted text, which only a verbose receipt holds. */
export interface Exhibit {
  kind: "answer" | "diff" | "failure" | "text";
  title: string;
  text: string;
}

export interface RunEvidence {
  run: Run;
  /** `Trial 2: PARTIAL` */
  title: string;
  exhibits: Exhibit[];
}

function callExhibit(
  { name, status, arguments: input, result, resultIsPartial }: ToolCall,
  index: number,
): Exhibit {
  const text = [input === undefined ? "" : JSON.stringify(input), result]
    .filter(Boolean)
    .join("\n\n");
  const outcome = resultIsPartial ? `${status}; the provider hides part of the result` : status;
  return {
    kind: "text",
    title: `Tool call ${index + 1}: ${name} (${outcome})`,
    text: text || "(nothing recorded)",
  };
}

function describeDecision({ id, kind, holds, phrases }: StatementDecision): string {
  const reasons = phrases.map(({ phrase, reason }) => `"${phrase}" ${reason}`);
  return `${kind} ${id} ${holds ? "holds" : "does not hold"}: ${reasons.join(", ")}`;
}

export function describeExit({ timedOut, exitCode }: AttemptCommand): string {
  return timedOut ? "timed out" : `exit ${exitCode ?? "unknown"}`;
}

function listOutput(command: AttemptCommand): Exhibit[] {
  const kind = command.passed ? "text" : "failure";
  const title = `${command.name} (${describeExit(command)})`;
  const streams = (["stdout", "stderr"] as const).filter((stream) => command[stream]?.trim());
  return streams.length === 0
    ? [{ kind, title, text: "(no output)" }]
    : streams.map((stream) => ({
        kind,
        title: `${title}, ${stream}`,
        text: command[stream] ?? "",
      }));
}

/** What explains a failure comes first. */
function listExhibits(run: Run): Exhibit[] {
  const {
    response = "",
    toolCalls = [],
    diff = "",
    changedFiles = [],
    commands = [],
  } = run as Partial<Attempt>;
  const decisions = ("decisions" in run && run.decisions) || [];
  const files = changedFiles.map(
    ({ status, path, oldPath }) => `${status} ${oldPath ? `${oldPath} → ` : ""}${path}`,
  );
  const output =
    commands.some(({ stdout, stderr }) => (stdout ?? stderr) !== undefined) || diff
      ? commands.flatMap(listOutput)
      : [];
  const checks = (run.checks ?? []).flatMap(({ harness, id, status, detail }) =>
    detail ? `${harness}/${id}: ${status}. ${detail}` : [],
  );
  const exhibits: Exhibit[] = [
    ...output.filter(({ kind }) => kind === "failure"),
    { kind: "failure", title: "Detail", text: run.detail ?? "" },
    { kind: "answer", title: "Answer", text: response },
    { kind: "text", title: "Matches", text: decisions.map(describeDecision).join("\n") },
    { kind: "text", title: "Checks", text: checks.join("\n") },
    { kind: "text", title: "Skills and files", text: describeProjectUse(run) },
    ...toolCalls.map(callExhibit),
    ...output.filter(({ kind }) => kind !== "failure"),
    { kind: "text", title: "Changed files", text: diff ? files.join("\n") : "" },
    { kind: "diff", title: "Diff", text: diff },
  ];
  return exhibits
    .map((one) =>
      one.kind === "diff" ? one : { ...one, text: stripVTControlCharacters(one.text) },
    )
    .filter(({ text }) => text.trim() !== "");
}

/** The evidence of each of a cell's trials that has any. */
export function listEvidence(cell: Cell): RunEvidence[] {
  const unit = isQuestionCell(cell) ? "Trial" : "Attempt";
  return getRuns(cell)
    .map((run, position) => ({
      run,
      title: `${unit} ${(run.index ?? position) + 1}: ${run.status === "scored" ? run.verdict : run.status}`,
      exhibits: listExhibits(run),
    }))
    .filter(({ exhibits }) => exhibits.length > 0);
}

export const quoteExhibit = ({ title, text, kind }: Exhibit): Block[] => [
  { text: { text: title, dim: true } },
  { quote: text, language: kind === "diff" ? "diff" : "text" },
];
