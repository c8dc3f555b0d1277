import { tmpdir } from "node:os";
import { providerAbilities } from "@pickled/config/internal";
import { findProgram, supervise } from "@pickled/system/internal";
import { AgentError } from "../agent-error.ts";
import type { ProviderOptions } from "../provider.ts";

export const PROBE_MS = 60_000;

export interface Program {
  path: string;
  version: string | undefined;
}

/** An agent CLI that is installed, but has neither a key nor a login. */
export class NotLoggedIn extends AgentError {
  constructor({ agent }: ProviderOptions, fix: string) {
    super({ code: "key-missing", message: `Agent "${agent.id}" has no key and no login. ${fix}` });
  }
}

/** Finds an agent's CLI on `PATH`, and asks for its version. */
export async function findCli(
  { project, agent }: ProviderOptions,
  npmPackage: string,
  oldestVersion = "0",
): Promise<Program> {
  const { program: name = "" } = providerAbilities[agent.provider];
  // Without the flag, npm 12 skips the script that puts the program in place.
  const install = `npm install -g ${npmPackage} --allow-scripts=${npmPackage}`;
  const path = findProgram(name, project.env.PATH);
  if (path === undefined) {
    const message = `Agent "${agent.id}" needs the ${name} program, which is not on PATH. Install it: ${install}`;
    throw new AgentError({ code: "program-missing", message });
  }
  const spec = {
    program: path,
    args: ["--version"],
    cwd: tmpdir(),
    env: project.env,
    timeoutMs: PROBE_MS,
  };
  const { exitCode, stdout, stderr } = await supervise(spec);
  if (exitCode !== 0) {
    const message = `Agent "${agent.id}" cannot run ${name} --version. Install it again: ${install}`;
    throw new AgentError({ code: "program-broken", message, detail: stderr.trim().slice(-2000) });
  }
  const version = /\d+\.\d+\.\d+[\w.-]*/.exec(stdout)?.[0];
  // A build from source calls itself 0.0.0.
  const isRelease = version !== undefined && version !== "0.0.0";
  if (isRelease && version.localeCompare(oldestVersion, "en", { numeric: true }) < 0) {
    const message =
      `Agent "${agent.id}" needs ${name} ${oldestVersion} or later, and ${version} is ` +
      `installed. Update it: ${install}@latest`;
    throw new AgentError({ code: "program-too-old", message });
  }
  return { path, version };
}
