import { readdirSync } from "node:fs";
import { type Files, makeFolder, pickled } from "@pickled/testkit";
import {
  type ModelRequest,
  type Reply,
  type ScriptedCall,
  startModelServer,
} from "@pickled/testkit/model-server";
import { expect, onTestFinished } from "vitest";
import { agentEnvironment } from "./environment.ts";

export const CLAUDE = { provider: "claude-code", model: "claude-haiku-4-5" };
export const CODEX = { provider: "codex-cli", model: "gpt-6.3-astra" };
/** Codex declares and calls tools in another way for this model. */
export const OLDER_CODEX = { provider: "codex-cli", model: "gpt-5.5" };

export const GEMINI = { provider: "gemini-cli", model: "gemini-2.5-pro" };
export const OPENCODE = { provider: "opencode", model: "anthropic/claude-haiku-4-5" };

/** A model that makes these calls, and then answers with what they returned. */
export const callThenAnswer =
  (calls: (request: ModelRequest) => ScriptedCall[]) => (request: ModelRequest) =>
    request.toolResults.length > 0
      ? request.toolResults.map(({ text }) => text).join("\n")
      : { toolCalls: calls(request) };

interface RunOptions {
  agent: object;
  reply: (request: ModelRequest) => Reply;
  context?: object;
  source?: object;
  question?: string;
  build?: object;
  files?: Files;
  home?: Files;
  /** Replaces the agent's `baseUrl`. */
  env?: (url: string) => Record<string, string>;
  moreEnv?: Record<string, string>;
  flags?: string[];
}

/** Runs one cell through the built CLI, and checks that no temporary folder is left. */
export async function runCell({
  agent,
  reply,
  context = { mode: "memory" },
  build,
  ...options
}: RunOptions) {
  const server = await startModelServer({ reply });
  onTestFinished(server.close);
  const task = { id: "task", agents: ["agent"], contexts: ["context"] };
  const question = {
    ...task,
    question: options.question ?? "How do I add acme?",
    expects: ["install"],
  };
  const config = {
    schemaVersion: 2,
    product: { name: "acme", description: "A job queue" },
    sources: { readme: options.source ?? { path: "README.md" } },
    agents: { agent: { baseUrl: options.env ? undefined : server.url, ...agent } },
    contexts: { context },
    facts: {
      install: {
        statement: "CANARY-statement",
        match: { anyOf: ["npm install acme", "CANARY-phrase"] },
      },
    },
    ...(build
      ? { builds: [{ ...task, goal: "Write done.txt.", ...build }] }
      : { questions: [question] }),
  };
  const readme = "# Install\n\nRun npm install acme.\n";
  const cwd = makeFolder({
    "pickled.yml": JSON.stringify(config, null, 2),
    "README.md": readme,
    ...options.files,
  });
  const env = {
    ...agentEnvironment(options.home),
    ...options.env?.(server.url),
    ...options.moreEnv,
  };
  const args = [build ? "build" : "check", "--json", "--verbose", ...(options.flags ?? [])];
  const { stdout, stderr, exitCode } = await pickled(args, { cwd, env });
  expect(stdout, String(stderr)).not.toBe("");
  expect(readdirSync(env.TMPDIR as string).filter((name) => name.includes("-agent-"))).toEqual([]);
  const receipt = JSON.parse(String(stdout));
  const [cell] = (receipt.builds ?? receipt.questions)[0].cells;
  const { requests } = server;
  const sent = requests.map(({ raw }) => raw).join("\n");
  return {
    cell,
    trial: (cell.attempts ?? cell.trials)[0],
    exitCode,
    requests,
    sent,
    cwd,
    home: env.HOME,
  };
}
