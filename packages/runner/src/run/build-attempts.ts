import { rmSync } from "node:fs";
import { join } from "node:path";
import type { BuildSpec, Project } from "@pickled/config";
import type { Evidence } from "@pickled/providers";
import type { Attempt, BuildCell } from "@pickled/receipts";
import { runFiles } from "@pickled/receipts/journal";
import type { StopReason } from "@pickled/scoring";
import { diagnoseRequirements, modeTraits } from "@pickled/scoring/internal";
import { PickledError } from "@pickled/system";
import { hashValue } from "@pickled/system/internal";
import type { AgentOutcome, PreparedBuild, Proof, Sandbox } from "@pickled/workspace";
import { pickStatements } from "../contract.ts";
import type { Emit, Redactor } from "../redactor.ts";
import type { RunCell } from "./cells.ts";
import { disposeBuilds, proveBuilds } from "./prove-builds.ts";
import type { Failure, TrialRunner } from "./trial-runner.ts";

const VERIFIER_PROOF: Record<Proof["status"], BuildCell["verifierProof"]> = {
  proven: "passed",
  unproven: "not_declared",
  broken: "failed",
};

const RAN_OUT_OF: Partial<Record<StopReason, AgentOutcome["ranOutOf"]>> = {
  timeout: "time",
  "max-turns": "turns",
};

interface BuildOptions {
  project: Project;
  runId: string;
  cells: RunCell[];
  sandbox: Sandbox;
  keepOnFailure: boolean | undefined;
  redactor: Redactor;
  emit: Emit;
  signal: AbortSignal;
}

function agentRecord({ context: { mode } }: RunCell, evidence: Evidence): Partial<Attempt> {
  const { answer, toolCalls, stopReason, tokens, costUsd, durationMs, model } = evidence;
  const { provenance } = modeTraits[mode];
  const succeeded = toolCalls.filter(({ status }) => status !== "failed");
  return {
    stopReason,
    toolsUsed: [...new Set(succeeded.map(({ name }) => name))],
    contextUsed: provenance && succeeded.some(({ kind }) => kind === provenance),
    tokens,
    costUsd,
    durationMs,
    model,
    project: evidence.project,
    ownFetchTool: evidence.ownFetchTool,
    response: answer,
    toolCalls,
  };
}

/** Proves every build before it returns, and notes each proof in its cells' outlines. */
export async function buildAttempts(options: BuildOptions): Promise<TrialRunner> {
  const { project, runId, cells, sandbox, keepOnFailure, redactor, emit, signal } = options;
  const builds = [...new Set(cells.map(({ task }) => task as BuildSpec))];
  const prepared = await proveBuilds({ project, builds, sandbox, emit, signal });
  const findPrepared = (cell: RunCell): PreparedBuild =>
    prepared.get(cell.task.id) as PreparedBuild;

  for (const cell of cells) {
    cell.outline.verifierProof = VERIFIER_PROOF[findPrepared(cell).proof.status];
    const facts = pickStatements(project.config.facts, cell.taskOutline.facts);
    if (cell.source?.index)
      cell.outline.unmetRequirements = diagnoseRequirements({
        source: cell.source.index,
        facts,
        matcher: project.config.matcher,
      });
  }

  const errored = ({ message, detail, usage }: Failure): Attempt =>
    redactor.value({
      status: "error",
      reason: message,
      detail,
      changedFiles: [],
      commands: [],
      ...usage,
    });

  /** The saved work of attempts whose results have since gone to the journal. */
  const settled: string[] = [];
  function removeSettledWork(): void {
    for (const folder of settled.splice(0)) rmSync(folder, { recursive: true, force: true });
  }

  return {
    veto(cell) {
      const { status, reason, detail } = findPrepared(cell).proof;
      return status === "broken"
        ? { message: `The verifier of build "${cell.task.id}" is broken: ${reason}`, detail }
        : undefined;
    },
    async run({ cell, index, agent, given }) {
      const { coord, fingerprint, inputsHash } = cell.outline;
      const key = hashValue([cell.task.id, coord, index, fingerprint, inputsHash, sandbox.applied]);
      const workFolder = join(runFiles(project.dir, runId).folder, `work-${key.slice(0, 16)}`);
      let record: Partial<Attempt> | undefined;
      try {
        const {
          keptAt,
          record: saved,
          ...result
        } = await findPrepared(cell).attempt({
          keepOnFailure,
          workFolder,
          async runAgent(workspace) {
            const { product } = project.config;
            const evidence = await agent.run({
              product,
              task: cell.taskOutline.text,
              context: given,
              workspace,
              signal,
            });
            record = redactor.value(agentRecord(cell, evidence));
            return {
              ranOutOf: RAN_OUT_OF[evidence.stopReason],
              deniedWrites: evidence.deniedWrites,
              record,
            };
          },
        });
        const label = `${cell.task.id} [${cell.agent.id} · ${cell.context.id}]`;
        if (keptAt) emit({ type: "notice", message: `Kept the workspace of ${label}: ${keptAt}` });
        removeSettledWork();
        settled.push(workFolder);
        return { ...redactor.value(result), ...(saved as Partial<Attempt>) };
      } catch (error) {
        // The agent was paid for, so its evidence and cost stay on the errored attempt.
        if (record && error instanceof PickledError) return { ...errored(error), ...record };
        throw error;
      }
    },
    carry: (_cell, result) => result,
    errored,
    close() {
      removeSettledWork();
      return disposeBuilds(prepared);
    },
  };
}
