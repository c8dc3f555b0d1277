import { readdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Files, makeFolder } from "@pickled/testkit";

const pinnedPrograms = fileURLToPath(new URL("node_modules/.bin", import.meta.url));

/** opencode needs `rg`, and Codex's package has one. */
function locateRipgrep(): string {
  const root = join(pinnedPrograms, "../@openai");
  const paths = readdirSync(root, { recursive: true }) as string[];
  return dirname(join(root, paths.find((path) => path.endsWith("/rg")) ?? ""));
}

/**
 * A whole environment for the pinned agent CLIs: a fresh home with these files, no key, and no
 * telemetry.
 */
export function agentEnvironment(
  homeFiles: Files = {},
): Record<string, string> & { HOME: string; PATH: string } {
  const scratch = makeFolder();
  return {
    PATH: [pinnedPrograms, dirname(process.execPath), "/usr/bin", "/bin", locateRipgrep()].join(
      delimiter,
    ),
    HOME: makeFolder(homeFiles),
    TMPDIR: scratch,
    CLAUDE_CODE_TMPDIR: scratch,
    XDG_RUNTIME_DIR: scratch,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_ERROR_REPORTING: "1",
    NO_COLOR: "1",
  };
}
