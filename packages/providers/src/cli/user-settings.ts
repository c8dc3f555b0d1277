import { homedir } from "node:os";
import { join } from "node:path";
import type { AgentSpec, Project } from "@pickled/config";
import { asRecord, getErrno, readTextFile } from "@pickled/system/internal";
import { AgentError } from "../agent-error.ts";

export interface SettingsFile {
  /** The variable that moves the CLI's folder, and where that is in the home folder without it. */
  folder: [variable: string, name: string];
  name: string;
  parse(text: string): unknown;
}

const MAX_SETTINGS_BYTES = 4 * 2 ** 20;

/** An agent with a `baseUrl` or an `apiKeyEnv` says for itself how its model is reached. */
export const followsUserSettings = ({ baseUrl, apiKeyEnv }: AgentSpec): boolean =>
  !baseUrl && !apiKeyEnv;

/**
 * A CLI's own settings. An unreadable file is refused: it may name a gateway that we would skip.
 */
export async function readUserSettings(
  { env }: Project,
  agent: AgentSpec,
  { folder: [variable, folder], name, parse }: SettingsFile,
): Promise<Record<string, unknown>> {
  if (!followsUserSettings(agent)) return {};
  const path = join(env[variable] || join(env.HOME ?? homedir(), folder), name);
  try {
    const text = await readTextFile({ path, maxBytes: MAX_SETTINGS_BYTES });
    return text.trim() === "" ? {} : asRecord(parse(text));
  } catch (error) {
    if (getErrno(error) === "file-not-found") return {};
    const shown = `${env[variable] ? `$${variable}` : `~/${folder}`}/${name}`;
    const message =
      `Agent "${agent.id}" cannot read ${shown}, which may say how to reach its model. ` +
      "Fix that file, or give the agent an apiKeyEnv.";
    throw new AgentError({ code: "settings-invalid", message });
  }
}
