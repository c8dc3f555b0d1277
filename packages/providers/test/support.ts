import { type Files, makeFolder } from "@pickled/testkit";
import { type ModelServerOptions, startModelServer } from "@pickled/testkit/model-server";
import { onTestFinished } from "vitest";
import { createAgents } from "../src/index.ts";

export const sourceOf = (text: string) => ({
  id: "readme",
  text,
  documents: [{ file: "README.md", text }],
});

export function projectOf(agent: object, { files = {} as Files, env = {}, dotenv = {} } = {}) {
  const config = { agents: { a: { id: "a", ...agent } } };
  return { config, dir: makeFolder(files), env: { PATH: process.env.PATH, ...env }, dotenv };
}

/** A function that asks the project's one agent a question. */
export function askerOf(project) {
  const agents = createAgents({ project });
  onTestFinished(agents.close);
  const product = { name: "acme", description: "A job queue" };
  return (
    context = { mode: "memory" },
    task = "How do I install it?",
    signal = new AbortController().signal,
  ) => agents.get("a").run({ product, task, context, signal });
}

export async function scripted(agent: object, reply: ModelServerOptions["reply"], options = {}) {
  const server = await startModelServer({ reply, ...options });
  onTestFinished(server.close);
  const project = projectOf(
    { baseUrl: server.url, ...agent },
    { env: { ANTHROPIC_API_KEY: "real", OPENAI_API_KEY: "real" } },
  );
  return { server, ask: askerOf(project) };
}
