import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { describeCredential } from "../src/internal.ts";
import { serveSource } from "../src/mcp/source-server.ts";
import { splitPassages } from "../src/search/passages.ts";
import { askerOf, projectOf, sourceOf } from "./support.ts";

const source = sourceOf(
  "# Retries\n\nSet maxRetries.\n\n# Installing\n\n```sh\n# once\nnpm i acme\n```\n",
);

test("keyword answers with the best passage, and with nothing from memory", async () => {
  const ask = askerOf(projectOf({ provider: "keyword" }));
  expect((await ask({ mode: "inject", source })).answer).toBe(
    "# Installing\n\n```sh\n# once\nnpm i acme\n```",
  );
  expect(await ask()).toMatchObject({ answer: "", costUsd: 0 });
  const { toolCalls } = await ask({ mode: "mcp", served: source }, "retry?");
  expect(toolCalls).toMatchObject([
    { kind: "mcp", result: "[README.md:1]\n# Retries\n\nSet maxRetries." },
  ]);
});

test("the built-in server reads from a line, and only the source's files", async () => {
  const { call } = serveSource(source);
  expect((await call("read", { file: "README.md:9" })).content[0].text).toBe(
    "[README.md:9]\nnpm i acme\n```\n",
  );
  expect((await call("read", { file: "package.json" })).isError).toBe(true);
});

test("passages lose no text, and each starts at the line that it names", () => {
  const line = fc.constantFrom(
    "",
    "# Title",
    "```",
    "short",
    "word ".repeat(200),
    "x".repeat(7000),
  );
  const keepsText = fc.property(fc.array(line, { maxLength: 20 }), (lines) => {
    const passages = splitPassages({ file: "f", text: lines.join("\r\n") });
    expect(
      passages
        .map(({ text }) => text)
        .join("")
        .replace(/\s/g, ""),
    ).toBe(lines.join("").replace(/\s/g, ""));
    for (const { line, text } of passages) expect(lines[line - 1]).toContain(text.split("\n")[0]);
  });
  fc.assert(keepsText, { seed: 1 });
});

test("a command runs a project's script in an empty folder, without .env", async () => {
  const files = { "my agent.sh": 'pwd; ls -A; echo "[$REAL$HIDDEN]"; tail -n 1' };
  const agent = { provider: "command", command: ["sh", "my agent.sh"] };
  const evidence = await askerOf(
    projectOf(agent, { files, env: { REAL: "1" }, dotenv: { HIDDEN: "2" } }),
  )();
  const [folder, ...lines] = evidence.answer.split("\n");
  expect(lines).toEqual(["[1]", "Question: How do I install it?"]);
  expect([existsSync(folder), evidence.costUsd]).toEqual([false, undefined]);
});

test.each([
  [["sh", "-c", "exit 4"], "exited with code 4"],
  [["sh", "-c", "sleep 60; true"], "timed out"],
  [["./absent"], "was not found"],
])("the command %j is an error", async (command, message) => {
  await expect(askerOf(projectOf({ provider: "command", command, timeout: 3 }))()).rejects.toThrow(
    message,
  );
});

test("a tool that ran without a grant is an error", async () => {
  const command = {
    type: "item.completed",
    item: { type: "command_execution", status: "completed" },
  };
  const wrapper = `#!/bin/sh\necho '${JSON.stringify(command)}'\necho '{"type":"turn.completed"}'\n`;
  const project = projectOf(
    { provider: "codex-cli" },
    { files: { codex: wrapper }, env: { OPENAI_API_KEY: "dummy" } },
  );
  project.env.PATH = project.dir;
  await expect(askerOf(project)()).rejects.toMatchObject({ code: "tool-not-granted" });
});

test("a login that Codex renews in place of its link goes back to the user", async () => {
  const renewed = '{"last_refresh":"2030-01-02T00:00:00Z"}';
  const renew = `[ "$1" = exec ] || exit 0; cd "$CODEX_HOME"; rm auth.json; printf '${renewed}' > auth.json`;
  const codex = `#!/bin/sh\n${renew}\necho '{"type":"turn.completed"}'\n`;
  const files = { codex, ".codex/auth.json": '{"last_refresh":"2030-01-01T00:00:00Z"}' };
  const project = projectOf({ provider: "codex-cli" }, { files });
  project.env = { PATH: `${project.dir}:/usr/bin:/bin`, HOME: project.dir };
  await askerOf(project)();
  expect(readFileSync(`${project.dir}/.codex/auth.json`, "utf8")).toBe(renewed);
});

test("credentials are described without their value, and what is missing names its fix", async () => {
  const project = projectOf({}, { env: { PATH: "" }, dotenv: { OPENAI_API_KEY: "a-value" } });
  const askWith = (agent) => askerOf(projectOf(agent, { env: { PATH: "" } }))();
  expect(describeCredential({ project, agent: { provider: "openai" } })).toBe(
    "uses OPENAI_API_KEY from .env",
  );
  await expect(askWith({ provider: "openai", apiKeyEnv: "OTHER" })).rejects.toThrow("Set OTHER");
  await expect(askWith({ provider: "claude-code" })).rejects.toThrow("npm install -g");
});
