import type { AgentSpec } from "@pickled/config";
import { maxTurns } from "../../defaults.ts";
import type { Session } from "../cli-provider.ts";

/** The name under which a build's instructions are its user's own memory file. */
export const BRIEF_FILE = "PICKLED.md";
export const BUNDLED_SKILLS = ["skill-creator", "antigravity-support"];

const WEB_TOOLS = ["web_fetch", "google_web_search"];
const READ_TOOLS = ["read_file", "list_directory", "glob", "grep_search"];
const BUILD_TOOLS = [...READ_TOOLS, "write_file", "replace", "run_shell_command"];
const MAX_RESULT_CHARACTERS = 500_000;

/** Its rules cut a tool's name at the first underscore after the server's. */
export const nameServer = (name: string): string => name.replaceAll("_", "-");

/** The `settings.json` of a private `GEMINI_CLI_HOME`. */
export function composeSettings(agent: AgentSpec, session: Session, logFile: string): object {
  const { trial, servers, offer } = session;
  const isBuild = trial.workspace !== undefined;
  const core = new Set([
    ...(trial.hasWebTools ? WEB_TOOLS : []),
    ...(offer ? [...READ_TOOLS, "activate_skill"] : []),
    ...(isBuild ? BUILD_TOOLS : []),
    ...[...servers.keys()].map((name) => `mcp_${nameServer(name)}_*`),
  ]);
  return {
    general: {
      enableAutoUpdate: false,
      enableAutoUpdateNotification: false,
      maxAttempts: 1,
      topicUpdateNarration: false,
    },
    privacy: { usageStatisticsEnabled: false },
    // Only this file says why a reply ended. With a file to write, it sends nothing anywhere.
    telemetry: { enabled: true, target: "local", outfile: logFile, logPrompts: false },
    security: { auth: { selectedType: "gemini-api-key" } },
    model: { maxSessionTurns: maxTurns(agent, isBuild ? "build" : "question") },
    tools: {
      core: [...core],
      useRipgrep: false,
      truncateToolOutputThreshold: servers.size > 0 ? MAX_RESULT_CHARACTERS : undefined,
    },
    mcpServers: Object.fromEntries(
      [...servers].map(([name, httpUrl]) => [nameServer(name), { httpUrl, trust: true }]),
    ),
    context: {
      fileName: offer ? ["GEMINI.md", BRIEF_FILE] : [BRIEF_FILE],
      // With no marker, it looks in no folder above its own.
      memoryBoundaryMarkers: [],
      includeDirectoryTree: isBuild,
    },
    skills: { enabled: offer !== undefined, disabled: BUNDLED_SKILLS },
    hooksConfig: { enabled: false },
    experimental: { enableAgents: false },
    advanced: { ignoreLocalEnv: true },
  };
}
