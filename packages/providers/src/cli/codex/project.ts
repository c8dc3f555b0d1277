import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { supervise } from "@pickled/system/internal";
import { AgentError } from "../../agent-error.ts";
import { COMMON_LAYOUT, type Layout } from "../../project/layout.ts";
import type { Offer } from "../../project/offer.ts";
import type { Probe } from "../cli-provider.ts";
import { PROBE_MS, type Program } from "../program.ts";

export const CODEX_LAYOUT: Layout = {
  ...COMMON_LAYOUT,
  readsInstructions: ["AGENTS.override.md", "AGENTS.md"],
  maxInstructionBytes: 32_768,
  hidesDescriptions: true,
  keepsOut: [".codex/config.toml"],
};

const PROFILE = "question";

/** Skills are read through the shell, which `read-only` would let into the whole disk. */
export function confineShell(program: Program, cwd: string): object {
  // Its sandbox starts its own binary, which npm puts in a package beside the launcher's.
  const path = realpathSync(program.path);
  const install = /^.*?\/node_modules\/(@openai|\.pnpm)(?=\/)/.exec(path)?.[0] ?? dirname(path);
  const filesystem = { ":minimal": "read", [cwd]: "read", [install]: "read" };
  return { default_permissions: PROFILE, permissions: { [PROFILE]: { filesystem } } };
}

async function ask(probe: Probe, args: string[], problem: string): Promise<string> {
  const { exitCode, stdout, stderr } = await supervise({ ...probe, args, timeoutMs: PROBE_MS });
  probe.signal?.throwIfAborted();
  if (exitCode === 0) return stdout;
  throw new AgentError({ code: "program-broken", message: problem, detail: stderr.slice(-2000) });
}

/** Where its sandbox cannot start, every read fails and the skill would get the blame. */
export async function requireShell(probe: Probe): Promise<void> {
  const problem = "Codex cannot start its sandbox here, so a question could read no file.";
  const fix = "Allow unprivileged user namespaces, or update Codex.";
  await ask(probe, ["sandbox", "-P", PROFILE, "--", "/bin/ls"], `${problem} ${fix}`);
}

/** Its stream names no skills, and it drops any that it cannot parse, so ask for its prompt. */
export async function listPromptedSkills(probe: Probe, { skills }: Offer): Promise<string[]> {
  if (skills.length === 0) return [];
  const problem = "Codex cannot list the skills that it offers. Update it.";
  const prompt = await ask(probe, ["debug", "prompt-input", "?"], problem);
  return skills.map(({ skill }) => skill).filter((name) => prompt.includes(`/${name}/SKILL.md)`));
}
