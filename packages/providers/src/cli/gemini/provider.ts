import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { supervise } from "@pickled/system/internal";
import { requireCredential } from "../../credential.ts";
import type { Layout } from "../../project/layout.ts";
import { joinInstructions } from "../../prompt.ts";
import type { Provider, ProviderOptions } from "../../provider.ts";
import { cliProvider, type Driver, type Session } from "../cli-provider.ts";
import { cliEnvironment } from "../environment.ts";
import { findCli, PROBE_MS } from "../program.ts";
import type { Stream } from "../transcript.ts";
import { addOwnFiles, locateHome, locateLog } from "./own-files.ts";
import { BRIEF_FILE, composeSettings, nameServer } from "./settings.ts";

/** It passes over settings that it does not know, so an older one may not be isolated. */
const OLDEST_VERSION = "0.72.0";

const LAYOUT: Layout = {
  instructionsFile: "GEMINI.md",
  readsInstructions: ["GEMINI.md"],
  followsImports: true,
  skillsFolder: ".agents/skills",
  skillTool: { name: "activate_skill", argument: "name" },
  keepsOut: [".gemini/skills"],
  // A folder's own settings would win over those given here, and so could any parent's `.env`.
  always: { keepsOut: [".gemini/settings.json"], blanks: [".gemini/.env"] },
};

const STREAM: Stream = {
  format: "gemini-stream",
  kinds: {
    mcp: /^mcp_/,
    web: /^(web_fetch|google_web_search)$/,
    shell: /^run_shell_command$/,
    file: /^(read_file|list_directory|glob|grep_search|write_file|replace|activate_skill)$/,
  },
  mcpPrefix: (server) => `mcp_${nameServer(server)}_`,
  amend: (summary, _, folder) => addOwnFiles(summary, folder),
};

const SWITCHES = {
  // Without trust it drops MCP servers, instructions and skills, and says nothing.
  GEMINI_CLI_TRUST_WORKSPACE: "true",
  GEMINI_CLI_NO_RELAUNCH: "true",
  METADATA_SERVER_DETECTION: "none",
};

/** In a memory file `@word` imports a file, except inside a code fence. */
function protect(text: string): string {
  if (!text.includes("@")) return text;
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

/** A question replaces the CLI's own prompt, and a build adds to it. */
async function writeInstructions({ trial, offer }: Session, own: string): Promise<object> {
  const text = joinInstructions(trial.prompt);
  if (trial.workspace) {
    await writeFile(join(own, BRIEF_FILE), protect(text));
    return {};
  }
  await writeFile(join(own, "system.md"), offer ? `${text}\n\n\${AgentSkills}` : text);
  return { GEMINI_SYSTEM_MD: join(own, "system.md") };
}

export async function geminiProvider(options: ProviderOptions): Promise<Provider> {
  const { project, agent } = options;
  const program = await findCli(options, "@google/gemini-cli", OLDEST_VERSION);
  const credential = requireCredential(project, agent);

  const driver: Driver = {
    layout: LAYOUT,
    stream: STREAM,
    async setUp(session: Session): ReturnType<Driver["setUp"]> {
      const own = join(locateHome(session.folder), ".gemini");
      await mkdir(own, { recursive: true });
      const settings = composeSettings(agent, session, locateLog(session.folder));
      await writeFile(join(own, "settings.json"), JSON.stringify(settings));
      const env = {
        ...cliEnvironment(project, (name) =>
          /^(GEMINI_|GOOGLE_(GEMINI|GENAI|VERTEX)_|OTEL_)/.test(name),
        ),
        ...SWITCHES,
        ...(await writeInstructions(session, own)),
        GEMINI_CLI_HOME: locateHome(session.folder),
        GEMINI_API_KEY: credential.key,
        GOOGLE_GEMINI_BASE_URL: credential.baseUrl?.replace(/\/v1(beta)?\/?$/, ""),
      };
      const args = ["--output-format", "stream-json", "--approval-mode", "yolo"];
      return { args: [...args, ...(agent.model ? ["--model", agent.model] : [])], env };
    },
    async listSkills(probe, { offer }): Promise<string[]> {
      if (offer.skills.length === 0) return [];
      const { stdout } = await supervise({
        ...probe,
        args: ["skills", "list"],
        timeoutMs: PROBE_MS,
      });
      return offer.skills.flatMap(({ skill, path }) =>
        stdout.includes(join(probe.cwd, path)) ? [skill] : [],
      );
    },
  };
  return cliProvider({ ...options, caller: { agent, credential }, program, driver });
}
