import { expect, test } from "vitest";
import { askerOf, projectOf, sourceOf } from "./support.ts";

/** A program that gives its version, or else these events, and calls nobody. */
function askProgram(name, agent, events, env = {}) {
  const lines = events.map((event) => `echo '${JSON.stringify(event)}'`).join("\n");
  const script = `#!/bin/sh\n[ "$1" = --version ] && echo 9.0.0 && exit\n${lines}\n`;
  const project = projectOf(agent, { files: { [name]: script }, env });
  Object.assign(project.env, { PATH: project.dir, HOME: project.dir });
  return askerOf(project);
}

const GEMINI = { provider: "gemini-cli", model: "gemini-2.5-pro" };
const ANSWERED = [
  { type: "message", role: "assistant", content: "Run it." },
  { type: "result", status: "success" },
];

test("an answer from a CLI that never reached its MCP server is an error", async () => {
  const ask = askProgram("gemini", GEMINI, ANSWERED, { GEMINI_API_KEY: "dummy" });
  expect((await ask()).answer).toBe("Run it.");
  await expect(ask({ mode: "mcp", served: sourceOf("Text") })).rejects.toMatchObject({
    code: "mcp-unavailable",
  });
});

test.each([
  ["gemini", GEMINI, "Set GEMINI_API_KEY"],
  ["opencode", { provider: "opencode", model: "claude-haiku-4-5" }, "such as anthropic/"],
  ["opencode", { provider: "opencode", model: "groq/llama" }, "Give it an apiKeyEnv"],
])("%s says what %j lacks", async (name, agent, fix) => {
  const ask = askProgram(name, agent, [], { ANTHROPIC_API_KEY: "for-another-maker" });
  await expect(ask()).rejects.toThrow(fix);
});
