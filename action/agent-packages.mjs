// Prints the npm packages of the agent CLIs that the planned receipts in a folder use.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const folder = process.argv[2];
const agents = readdirSync(folder).flatMap((file) => readJson(join(folder, file)).agents);
const pinned = readJson(new URL("../tests/agents/package.json", import.meta.url)).dependencies;

const packages = [
  ["claude-code", "@anthropic-ai/claude-code", process.env.CLAUDE_CODE_VERSION],
  ["codex-cli", "@openai/codex", process.env.CODEX_VERSION],
]
  .filter(([provider]) => agents.some((agent) => agent.provider === provider))
  .map(([, name, version]) => `${name}@${version || pinned[name]}`);
console.log(packages.join(" "));
