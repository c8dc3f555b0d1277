import type { StatementDecision, ToolCall } from "@pickled/scoring";
import { type Cell, isQuestionCell, type Run, runsOf } from "../cells.ts";
import type { Attempt } from "../types.ts";

/** Quoted text, which only a verbose receipt holds. */
export interface Exhibit {
  kind: "answer" | "diff" | "text";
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

function buildExhibits({ changedFiles, diff, commands }: Attempt): Exhibit[] {
  const files = changedFiles.map(
    ({ status, path, oldPath }) => `${status} ${oldPath ? `${oldPath} → ` : ""}${path}`,
  );
  return [
    { kind: "text", title: "Changed files", text: diff ? files.join("\n") : "" },
    { kind: "diff", title: "Diff", text: diff ?? "" },
    ...commands.flatMap((command) =>
      (["stdout", "stderr"] as const).map((stream): Exhibit => {
        const outcome = command.timedOut ? "timed out" : `exit ${command.exitCode ?? "unknown"}`;
        return {
          kind: "text",
          title: `${command.name} (${outcome}), ${stream}`,
          text: command[stream] ?? "",
        };
      }),
    ),
  ];
}

function listExhibits(run: Run): Exhibit[] {
  const decisions = ("decisions" in run && run.decisions) || [];
  const exhibits: Exhibit[] = [
    { kind: "answer", title: "Answer", text: ("response" in run && run.response) || "" },
    { kind: "text", title: "Matches", text: decisions.map(describeDecision).join("\n") },
    ...(("toolCalls" in run && run.toolCalls) || []).map(callExhibit),
    ...("commands" in run ? buildExhibits(run) : []),
    { kind: "text", title: "Detail", text: run.detail ?? "" },
  ];
  return exhibits.filter(({ text }) => text.trim() !== "");
}

/** The evidence of each of a cell's trials that has any. */
export function listEvidence(cell: Cell): RunEvidence[] {
  const unit = isQuestionCell(cell) ? "Trial" : "Attempt";
  return runsOf(cell)
    .map((run, position) => ({
      run,
      title: `${unit} ${(run.index ?? position) + 1}: ${run.status === "scored" ? run.verdict : run.status}`,
      exhibits: listExhibits(run),
    }))
    .filter(({ exhibits }) => exhibits.length > 0);
}
