// Runs the commonest commands from the bundle, then saves the bytecode of all that they used.
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chunks, findCodeCache, loadChunk } from "../src/chunks.ts";
import type { main } from "../src/main.ts";

const ANSWER = "# Install\n\nRun `npm install acme`. Do not use the old acme-legacy.\n";
const text = { type: "text", text: ANSWER };
const REPLY = {
  usage: { input_tokens: 1000, output_tokens: 10 },
  content: [text],
  stop_reason: "end_turn",
  status: "completed",
  output: [{ type: "message", content: [{ ...text, type: "output_text" }] }],
};

const CONFIG = `schemaVersion: 2
product: { name: acme, description: A job queue }
sources: { docs: { path: ./docs.md } }
agents:
  anthropic: { provider: anthropic, model: claude-haiku-4-5 }
  openai: { provider: openai, model: gpt-5.5 }
contexts: { memory: { mode: memory }, docs: { mode: inject, source: docs } }
facts:
  install: { statement: It is on npm., match: { allOf: [npm install acme] } }
  absent: { statement: It has a limit., match: { allOf: [maxJobs] } }
misstatements: { old: { statement: Names the old package., match: { anyOf: [acme-legacy] } } }
questions:
  - id: install
    question: How do I install it?
    agents: [anthropic, openai]
    contexts: [memory, docs]
    expects: [install, absent]
    rejects: [old]
    examples: { pass: [${JSON.stringify(`${ANSWER}Set maxJobs.`)}] }
`;

async function saveCodeCache(): Promise<void> {
  const server = createServer((_, response) => response.end(JSON.stringify(REPLY)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  for (const maker of ["ANTHROPIC", "OPENAI"]) {
    Object.assign(process.env, { [`${maker}_BASE_URL`]: url, [`${maker}_API_KEY`]: "dummy-key" });
  }
  const project = mkdtempSync(join(tmpdir(), "pickled-build-"));
  writeFileSync(join(project, "pickled.yml"), CONFIG);
  writeFileSync(join(project, "docs.md"), ANSWER);

  const cli = loadChunk("./main.js") as { main: typeof main };
  for (const command of ["test", "check"]) await cli.main([command, project]);
  for (const [name, { script }] of chunks) {
    writeFileSync(findCodeCache(name), script.createCachedData());
  }
  rmSync(project, { recursive: true });
  process.exit();
}

void saveCodeCache();
