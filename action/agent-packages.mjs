// Prints npm's arguments for the agent CLIs that the planned receipts in a folder use.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const folder = process.argv[2];
const agents = readdirSync(folder).flatMap((file) => readJson(join(folder, file)).agents);
const pinned = readJson(new URL("../tests/agents/package.json", import.meta.url));

const packages = [
  ["claude-code", "@anthropic-ai/claude-code", process.env.CLAUDE_CODE_VERSION],
  ["codex-cli", "@openai/codex", process.env.CODEX_VERSION],
  ["gemini-cli", "@google/gemini-cli"],
  ["opencode", "opencode-ai"],
]
  .filter(([provider]) => agents.some((agent) => agent.provider === provider))
  .flatMap(([, name, version]) => [
    `${name}@${version || pinned.dependencies[name]}`,
    // npm 12 runs no install script unless it is named, and these CLIs are broken without theirs.
    ...(pinned.allowScripts[name] ? [`--allow-scripts=${name}`] : []),
  ]);
console.log(packages.join(" "));
