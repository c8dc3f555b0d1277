import { setMaxListeners } from "node:events";
import type { BuildSpec, Project } from "@pickled/config";
import type { Evidence } from "@pickled/providers";
import type { Attempt, BuildCell } from "@pickled/receipts";
import type { StopReason } from "@pickled/scoring";
import { diagnoseRequirements, modeTraits } from "@pickled/scoring/internal";
import { PickledError } from "@pickled/system";
import { describeFileError } from "@pickled/system/internal";
import type { AgentOutcome, PreparedBuild, Proof, Sandbox } from "@pickled/workspace";
import { pickStatements } from "../contract.ts";
import type { Emit, Redactor } from "../redactor.ts";
import { isEmptyReply } from "../score-evidence.ts";
import { pickEvidence } from "../trial-evidence.ts";
import type { RunCell } from "./cells.ts";
import { disposeBuilds, proveBuilds } from "./prove-builds.ts";
import type { Failure, TrialRunner } from "./trial-runner.ts";
import { WorkKeeper } from "./work-keeper.ts";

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
  /** Ends set-up and the proofs, and keeps any further agent from starting. */
  stopSignal: AbortSignal;
  /** Ends the attempts in flight too. */
  signal: AbortSignal;
}

const CUT_OFF =
  "The agent's reply was cut off at its token limit before the work was done. Raise the " +
  "output limit of its CLI, or the context window of a local model.";
const EMPTY =
  "The agent said nothing and changed nothing, so nothing shows that it ran. " +
  "Check its model and base URL.";
const INCOMPLETE =
  "The saved work failed, but it held a secret that may not have been put back as it was, so " +
  "this is not counted. Resume the run to make a new attempt.";

/** A failure that may be ours, and not the agent's, is an error. */
function excuseFailure({ agent }: RunCell, attempt: Attempt, hasGaps = false): Attempt {
  const { status, stopReason, changedFiles, toolCalls, response } = attempt;
  if (status !== "failed") return attempt;
  const didNothing = changedFiles.length === 0 && !toolCalls?.length && response !== undefined;
  // A command has no need to speak in a build, and its exit code shows that it ran.
  const isSilentModel = agent.command === undefined && isEmptyReply(agent.provider, attempt);
  const reason =
    (stopReason === "max-tokens" && CUT_OFF) ||
    (didNothing && isSilentModel && EMPTY) ||
    (hasGaps && INCOMPLETE);
  return reason ? { ...attempt, status: "error", reason } : attempt;
}

/** Until the proofs are done nothing has been paid for, so a mere stop ends them. */
async function proveUntilStopped(options: BuildOptions): Promise<Map<string, PreparedBuild>> {
  const { cells, stopSignal } = options;
  const builds = [...new Set(cells.map(({ task }) => task as BuildSpec))];
  const proving = new AbortController();
  const stop = (): void => proving.abort(stopSignal.reason);
  stopSignal.throwIfAborted();
  stopSignal.addEventListener("abort", stop);
  const signal = AbortSignal.any([options.signal, proving.signal]);
  setMaxListeners(0, signal);
  return proveBuilds({ ...options, builds, signal }).finally(() =>
    stopSignal.removeEventListener("abort", stop),
  );
}

function agentRecord({ context: { mode } }: RunCell, evidence: Evidence): Partial<Attempt> {
  const { provenance } = modeTraits[mode];
  const succeeded = evidence.toolCalls.filter(({ status }) => status !== "failed");
  return {
    toolsUsed: [...new Set(succeeded.map(({ name }) => name))],
    contextUsed: provenance && succeeded.some(({ kind }) => kind === provenance),
    ...pickEvidence({ ...evidence, response: evidence.answer }),
  };
}

/** Proves every build before it returns, and notes each proof in its cells' outlines. */
export async function buildAttempts(options: BuildOptions): Promise<TrialRunner> {
  const { project, cells, keepOnFailure, emit, signal } = options;
  const prepared = await proveUntilStopped(options);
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

  const errored = ({ message, detail, usage }: Failure): Attempt => ({
    status: "error",
    reason: message,
    detail,
    changedFiles: [],
    commands: [],
    ...usage,
  });

  const keeper = new WorkKeeper(options);
  return {
    veto(cell) {
      const { status, reason, detail } = findPrepared(cell).proof;
      return status === "broken"
        ? { message: `The verifier of build "${cell.task.id}" is broken: ${reason}`, detail }
        : undefined;
    },
    findSaved: (cell, index) => keeper.open(cell, index).readId(),
    async run({ cell, index, agent, given }) {
      const work = keeper.open(cell, index);
      const label = `${cell.task.id} [${cell.agent.id} · ${cell.context.id}]`;
      const warnUnsaved = (error: unknown): void => {
        const message =
          `The work of ${label} could not be put in the journal: ${describeFileError(error)}. ` +
          "It is verified all the same.";
        emit({ type: "warning", message });
      };
      let record: Partial<Attempt> | undefined;
      try {
        const {
          keptAt,
          isUnchecked,
          record: saved,
          ...result
        } = await findPrepared(cell).attempt({
          keepOnFailure,
          workStore: {
            save: (from) => work.save(from).catch(warnUnsaved),
            restore: (to) => work.restore(to),
          },
          async runAgent(workspace) {
            options.stopSignal.throwIfAborted();
            const { product } = project.config;
            const evidence = await agent.run({
              product,
              task: cell.taskOutline.text,
              context: given,
              workspace,
              signal,
            });
            record = agentRecord(cell, evidence);
            return {
              ranOutOf: RAN_OUT_OF[evidence.stopReason],
              deniedWrites: evidence.deniedWrites,
              record,
            };
          },
        });
        if (keptAt) emit({ type: "notice", message: `Kept the workspace of ${label}: ${keptAt}` });
        const verified = { ...result, ...(saved as Partial<Attempt>) };
        const attempt = excuseFailure(cell, verified, work.hasGaps);
        keeper.note(cell, attempt, work, isUnchecked);
        return attempt;
      } catch (error) {
        // The agent was paid for, so its evidence and cost stay on the errored attempt.
        if (record && error instanceof PickledError) return { ...errored(error), ...record };
        throw error;
      }
    },
    carry(cell, result) {
      const attempt = excuseFailure(cell, result as Attempt);
      keeper.note(cell, attempt);
      return attempt;
    },
    errored,
    close() {
      keeper.removeSettled();
      return disposeBuilds(prepared);
    },
  };
}
