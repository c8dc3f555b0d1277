import type { AgentSpec, Project, TaskSpec } from "@pickled/config";
import { providerAbilities } from "@pickled/config/internal";
import type { Harness } from "@pickled/harness";
import type { Attempt, TraceCheck, Trial } from "@pickled/receipts";
import type { ContextMode, SourceDocument } from "@pickled/scoring";
import { modeTraits } from "@pickled/scoring/internal";
import { InputError } from "@pickled/system";
import { hashValue } from "@pickled/system/internal";
import { pickEvidence } from "./trial-evidence.ts";

/** What a trial was asked and given. */
export interface Asked {
  text: string;
  mode: ContextMode;
  documents?: SourceDocument[];
}

/** The harnesses that one task names. */
export interface TaskChecks {
  /** Adds what they check to a task's contract hash. */
  extendHash(contractHash: string): string;
  /** The result, held to those checks too. */
  grade<Result extends Trial | Attempt>(result: Result, asked: Asked): Promise<Result>;
}

const NO_CHECKS: TaskChecks = { extendHash: (hash) => hash, grade: async (result) => result };

/** Any other check would take an agent that hides its tool calls for one that made none. */
const NEED_NO_CALLS = [
  ...["facts", "misstatements", "no-secrets", "quotes-verbatim", "specifics-grounded"],
  ...["sentence-support", "citations-resolve", "legal-citations"],
];

/** Pickled records the whole trial, so what its trace lacks, the agent did not do. */
const ANY_SHAPE = { min_messages: 0, roles: [], tool_calls: false, retrieved_documents: false };

function refuseHiddenCalls(task: TaskSpec, agents: AgentSpec[], harnesses: Harness[]): void {
  const agent = agents.find(({ provider }) => providerAbilities[provider].kind === "command");
  const harness = harnesses.find(({ checks }) =>
    checks.some(({ check }) => !NEED_NO_CALLS.includes(check)),
  );
  if (!agent || !harness) return;
  const message =
    `The task "${task.id}" names the harness "${harness.slug}", which checks tool calls, but ` +
    `the command agent "${agent.id}" shows none. Remove one of them from this task.`;
  throw new InputError({ code: "calls-hidden", message });
}

function applyChecks(result: Trial | Attempt, checks: TraceCheck[]): Trial | Attempt {
  const name = (status: TraceCheck["status"]): string =>
    checks.flatMap((one) => (one.status === status ? `${one.harness}/${one.id}` : [])).join(", ");
  const [failed, undecided] = [name("fail"), name("undecided")];
  const hasPassed = result.status === "passed" || (result.status === "scored" && result.passed);
  if (failed && result.status === "scored") {
    const reason = [`failed the check ${failed}`, ...(hasPassed ? [] : [result.reason])].join("; ");
    return {
      ...result,
      checks,
      reason,
      verdict: "NO",
      passed: false,
      veto: result.veto ?? "check",
    };
  }
  if (failed && "commands" in result) {
    const reason = [`The agent failed the check ${failed}.`, result.reason ?? []].flat().join(" ");
    return { ...result, checks, reason, status: "failed" };
  }
  const isLost =
    result.status === "failed" || (result.status === "scored" && result.verdict === "NO");
  if (!undecided || isLost) return { ...result, checks };
  const remedy = result.callsMissing
    ? "The agent CLI's session file could not be read. Run the task again, without --resume."
    : "See why with --verbose, and fix it.";
  const error = `The check ${undecided} could not be applied. ${remedy}`;
  if ("commands" in result) return { ...result, checks, status: "error", reason: error };
  if (result.status === "error") return result;
  // The answer stays, to be scored with no new call once the check is put right.
  return { status: "error", error, ...pickEvidence(result), checks };
}

/** Finds a task's harnesses, and refuses an unknown one before anything is spent. */
export async function loadChecks(project: Project, task: TaskSpec): Promise<TaskChecks> {
  if (!task.harnesses?.length) return NO_CHECKS;
  const [{ findHarness, loadCatalog, needsProject, runHarness }, { toTraceFromEvidence }] =
    await Promise.all([import("@pickled/harness"), import("@pickled/trace/internal")]);
  const { config, dir, secrets } = project;
  const catalog = await loadCatalog({ dir });
  const harnesses = task.harnesses.map((slug) => findHarness({ catalog, slug }));
  const agents = task.agents.flatMap((id) => config.agents[id] ?? []);
  refuseHiddenCalls(task, agents, harnesses);
  const { facts, misstatements, matcher } = config;
  const statements = { facts, misstatements, matcher };
  const rules = harnesses.map((one) => [one.slug, one.checks, needsProject(one) && statements]);

  async function runAll(result: Trial | Attempt, asked: Asked): Promise<TraceCheck[]> {
    const isInPrompt = ({ file }: SourceDocument): boolean =>
      modeTraits[asked.mode].reach === "prompt" || !!result.project?.instructions.includes(file);
    const trace = toTraceFromEvidence({
      prompt: { user: asked.text },
      documents: asked.documents
        ?.filter(isInPrompt)
        .map(({ file, text }) => ({ id: file, content: text })),
      toolCalls: result.toolCalls ?? [],
      answer: result.response ?? "",
      callsMissing: result.callsMissing,
    });
    const checks: TraceCheck[] = [];
    for (const own of harnesses) {
      const harness = { ...own, required_trace: ANY_SHAPE };
      const report = await runHarness({ harness, trace, statements, secrets });
      for (const { id, status, undecided, evidence } of report.checks) {
        const detail = evidence.map(({ reason }) => reason).join(" ");
        checks.push({ harness: own.slug, id, status: undecided ? "undecided" : status, detail });
      }
    }
    return checks;
  }

  return {
    extendHash: (contractHash) => hashValue([contractHash, rules]),
    async grade<Result extends Trial | Attempt>(result: Result, asked: Asked): Promise<Result> {
      if (result.status === "error" || result.checks) return result;
      return applyChecks(result, await runAll(result, asked)) as Result;
    },
  };
}
