import { existsSync, statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { Project } from "@pickled/config";
import { findProgram, formatBytes, type ProcessResult, supervise } from "@pickled/system/internal";
import { AgentError } from "./agent-error.ts";
import { MAX_ANSWER_BYTES } from "./answer.ts";
import { estimateTokens } from "./price.ts";
import { withPrivateFolder } from "./private-folder.ts";
import { withContextFiles } from "./project/hand-over.ts";
import { COMMON_LAYOUT } from "./project/layout.ts";
import { recordOffer } from "./project/offer.ts";
import { joinInstructions } from "./prompt.ts";
import type { AgentCall, Outcome, Provider, ProviderOptions } from "./provider.ts";

/**
 * A word that names a file in the project becomes its absolute path, as the command runs elsewhere.
 */
function anchorArgument(project: Project, word: string, cwd: string): string {
  const [, flag = "", path = ""] = /^(--?[\w-]+=)?(.*)$/s.exec(word) ?? [];
  const target = resolve(project.dir, path);
  if (path === "" || isAbsolute(path) || /^\.\/?$/.test(path) || !existsSync(target)) return word;
  // A bare word such as `test` or `docs` is more likely a sub-command than the folder of that name.
  if (!statSync(target).isFile() && !path.includes("/")) return word;
  // `package.json` means the workspace's own, and `AGENTS.md` the one that was handed over.
  if (!/^\.\.?\//.test(path) && existsSync(resolve(cwd, path))) return word;
  return flag + target;
}

function findFailure(id: string, result: ProcessResult, isBuild: boolean): AgentError | undefined {
  const fail = (code: string, problem: string): AgentError => {
    const detail = (result.stderr.trim() || result.stdout.trim()).slice(-2000) || undefined;
    return new AgentError({ code, message: `The command of agent "${id}" ${problem}`, detail });
  };
  if (result.startError) {
    return fail(
      "program-missing",
      `could not be started (${result.startError}). Check its path and its #! line.`,
    );
  }
  if (result.exitCode !== 0) {
    const ending =
      result.exitCode === null ? "was ended by a signal" : `exited with code ${result.exitCode}`;
    return fail(
      "agent-failed",
      `${ending}. It must exit with 0: run it by hand with a prompt on standard input.`,
    );
  }
  if (isBuild || !result.stdoutTruncated) return undefined;
  return fail(
    "answer-too-large",
    `printed over ${formatBytes(MAX_ANSWER_BYTES)}. Send its logs to standard error.`,
  );
}

/**
 * Any other agent: the prompt goes to a program's standard input, and its standard output is the
 * answer.
 */
export function commandProvider({ project, agent }: ProviderOptions): Provider {
  const [name = "", ...words] = agent.command ?? [];
  const local = resolve(project.dir, name);
  const program =
    (name.includes("/") ? undefined : findProgram(name, project.env.PATH)) ??
    findProgram(local, "");
  if (program === undefined) {
    const fix = name.includes(" ")
      ? "Give each word its own entry, as in [node, agent.js]"
      : "Install it, or give its path from the project's folder";
    const problem = existsSync(local)
      ? "is not executable. Run chmod +x on it, or name its interpreter first"
      : `was not found. ${fix}`;
    const message = `The program "${name}" of agent "${agent.id}" ${problem}.`;
    throw new AgentError({ code: "program-missing", message });
  }

  const run = async (
    { prompt, workspace, clock, meter, signal }: AgentCall,
    cwd: string,
  ): Promise<Outcome> => {
    const input = `${joinInstructions(prompt)}\n\n${prompt.user}\n`;
    const result = await (workspace?.launch ?? supervise)({
      program,
      args: words.map((word) => anchorArgument(project, word, cwd)),
      cwd,
      env: { ...project.env, PWD: cwd },
      input,
      timeoutMs: clock.allowance(),
      signal,
      maxOutputBytes: MAX_ANSWER_BYTES,
    });
    signal.throwIfAborted();
    if (agent.price && !result.startError) {
      const tokens = {
        input: estimateTokens(input),
        cacheRead: 0,
        cacheWrite: 0,
        output: estimateTokens(result.stdout),
      };
      meter.add({ tokens });
    }
    if (result.timedOut && !workspace) throw clock.timeoutError();
    const failure = result.timedOut
      ? undefined
      : findFailure(agent.id, result, workspace !== undefined);
    if (failure) throw failure;
    return {
      answer: result.stdout.trim(),
      toolCalls: [],
      stopReason: result.timedOut ? "timeout" : "completed",
    };
  };

  const runIn = (call: AgentCall, cwd: string): Promise<Outcome> =>
    withContextFiles({ call, cwd, layout: COMMON_LAYOUT }, async (offer) => ({
      ...(await run(call, cwd)),
      ...(offer && { project: recordOffer(offer) }),
    }));

  return {
    run: (call) =>
      call.workspace
        ? runIn(call, call.workspace.cwd)
        : withPrivateFolder((cwd) => runIn(call, cwd)),
  };
}
