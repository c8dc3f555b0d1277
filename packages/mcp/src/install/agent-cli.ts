import {
  findProgram,
  InputError,
  NotMeasuredError,
  type ProcessResult,
  supervise,
} from "@pickled/system/internal";
import type { Host, Registration } from "./registration.ts";

const PACKAGES = { claude: "@anthropic-ai/claude-code", codex: "@openai/codex" };
const TIMEOUT_MS = 60_000;

type AgentCli = keyof typeof PACKAGES;

function runMcp(cli: AgentCli, args: string[], { cwd, env, signal }: Host): Promise<ProcessResult> {
  const program = findProgram(cli, env.PATH);
  if (program === undefined) {
    const install = `npm install -g ${PACKAGES[cli]} --allow-scripts=${PACKAGES[cli]}`;
    const fix = `Install it with: ${install}\nOr choose another --client.`;
    throw new InputError({ code: "program-not-found", message: `"${cli}" is not on PATH. ${fix}` });
  }
  return supervise({ program, args: ["mcp", ...args], cwd, env, signal, timeoutMs: TIMEOUT_MS });
}

function expectSuccess(command: string, result: ProcessResult): void {
  if (result.exitCode === 0) return;
  const how = result.timedOut
    ? "timed out"
    : `failed (${result.startError ?? `exit ${result.exitCode}`})`;
  throw new NotMeasuredError({
    code: "registration-failed",
    message:
      `"${command}" ${how}, so the server is not registered. ` +
      "Fix what it reports, and install again.",
    detail: `${result.stdout}${result.stderr}`.trim().slice(-2000),
  });
}

function listAddWords({ name, variables, program, args }: Registration, more: string[]): string[] {
  const flags = Object.entries(variables).flatMap(([key, value]) => ["--env", `${key}=${value}`]);
  // The name comes first, as --env takes every word up to the next flag.
  return ["add", name, ...more, ...flags, "--", program, ...args];
}

export async function registerWithClaude(registration: Registration, host: Host): Promise<void> {
  const scope = ["--scope", registration.scope];
  const add = (): Promise<ProcessResult> =>
    runMcp("claude", listAddWords(registration, scope), host);
  let result = await add();
  if (result.exitCode !== 0 && /already exists/i.test(result.stdout + result.stderr)) {
    const removal = await runMcp("claude", ["remove", registration.name, ...scope], host);
    expectSuccess("claude mcp remove", removal);
    result = await add();
  }
  expectSuccess("claude mcp add", result);
}

/** Codex replaces a server of the same name by itself. */
export async function registerWithCodex(registration: Registration, host: Host): Promise<void> {
  expectSuccess("codex mcp add", await runMcp("codex", listAddWords(registration, []), host));
}
