// Runs the example against llama.cpp's own server and a real model. It is not a part of CI.
// Usage: pnpm exec tsx bench/local-model.ts SmolLM2-135M-Instruct.gguf, with llama-server on PATH.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Receipt, Trial } from "@pickled/receipts";
import { CLI, folderWith } from "./measure.ts";

const EXAMPLE = "examples/tiny-retry";
const WINDOW = 4096;

interface Case {
  name: string;
  context?: string;
  /** How many times the guide is repeated. */
  copies?: number;
  maxTokens?: number;
  /** What every trial must be, whatever the model's skill. */
  expected: RegExp;
}

const MEASURED = /^(YES|PARTIAL|NO|error: The reply was cut off)/;

const CASES: Case[] = [
  { name: "from memory", context: "mode: memory", expected: MEASURED },
  { name: "the guide in the prompt", expected: MEASURED },
  {
    name: "the guide over MCP, with a model that takes no tools",
    context: "mode: mcp, source: guide",
    maxTokens: 4,
    expected: /^error: .*not shown its tools/,
  },
  { name: "a cap of 4 tokens", maxTokens: 4, expected: /^(YES|error: The reply was cut off)/ },
  { name: "a source too long for the window", copies: 40, expected: /^error: .*context window/ },
];

async function findFreePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

async function startServer(model: string): Promise<string> {
  const port = await findFreePort();
  const flags = `--port ${port} --ctx-size ${WINDOW} --parallel 1 --threads 1 --jinja`.split(" ");
  const server = spawn("llama-server", ["--model", model, ...flags], { stdio: "ignore" });
  process.on("exit", () => server.kill());
  server.unref();
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`llama-server could not load ${model}.`);
    await sleep(200);
  }
  return url;
}

function runCase(url: string, { context, copies = 1, maxTokens = 200 }: Case): Trial[] {
  const settings = `baseUrl: "${url}/v1", temperature: 0, maxTokens: ${maxTokens}`;
  const config = readFileSync(`${EXAMPLE}/pickled.yml`, "utf8")
    .replace(
      /^agents:\n/m,
      `$&  local: { provider: openai, api: chat, model: local, ${settings} }\n`,
    )
    .replace("&askers [search]", "&askers [local]")
    .replace("mode: inject, source: guide", context ?? "$&")
    .replace(/^builds:.*/ms, "");
  const guide = readFileSync(`${EXAMPLE}/docs/guide.md`, "utf8").repeat(copies);
  const project = folderWith({ "pickled.yml": config, "docs/guide.md": guide });
  const flags = "--context docs --concurrency 1 --json --verbose".split(" ");
  const { stdout, stderr } = spawnSync(process.execPath, [CLI, "check", project, ...flags], {
    encoding: "utf8",
  });
  if (stdout === "") throw new Error(stderr);
  const { questions = [] } = JSON.parse(stdout) as Receipt;
  return questions.flatMap(({ cells }) => cells.flatMap(({ trials }) => trials));
}

const [model] = process.argv.slice(2);
if (model === undefined) throw new Error("Name a GGUF file.");
const url = await startServer(model);
for (const one of CASES) {
  const outcomes = runCase(url, one).map((trial) =>
    trial.status === "error" ? `error: ${trial.error}` : trial.verdict,
  );
  const holds = outcomes.length > 0 && outcomes.every((outcome) => one.expected.test(outcome));
  if (!holds) process.exitCode = 1;
  console.log(`${holds ? "ok  " : "FAIL"} ${one.name}`);
  for (const outcome of new Set(outcomes))
    console.log(`       ${outcomes.filter((other) => other === outcome).length} × ${outcome}`);
}
