import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { makeFolder, pickled } from "@pickled/testkit";
import { expect, onTestFinished, test } from "vitest";
import { serveHub } from "./support/hub.ts";

const CURSOR = ["mcp", "install", "--client", "cursor"];
const readSettings = (folder) => readFileSync(join(folder, ".cursor/mcp.json"), "utf8");

test("Cursor's file keeps all else, a second run changes nothing, and the entry starts anywhere", async () => {
  const earlier = {
    theme: "dark",
    mcpServers: { docs: { command: "docs" }, pickled: { command: "old", env: { A: "1" } } },
  };
  const env = {
    HOME: makeFolder({ ".cursor/mcp.json": `\ufeff${JSON.stringify(earlier, null, "\t")}` }),
  };
  expect((await pickled(CURSOR, { env })).exitCode).toBe(0);
  const first = readSettings(env.HOME);
  expect(first).toContain('\n\t"theme": "dark"');
  const { mcpServers } = JSON.parse(first);
  expect(mcpServers).toMatchObject({ docs: { command: "docs" }, pickled: { env: { A: "1" } } });
  await pickled(CURSOR, { env });
  expect(readSettings(env.HOME)).toBe(first);

  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      ...mcpServers.pickled,
      cwd: makeFolder(),
      env: { ...env, PATH: "" },
    }),
  );
  onTestFinished(() => client.close());
  expect(client.getServerVersion().name).toBe("pickled");
});

test.each(['{"mcpServers": {},}', "[]", '{"mcpServers": []}'])(
  "%s is refused and left alone",
  async (content) => {
    const env = { HOME: makeFolder({ ".cursor/mcp.json": content }) };
    expect(await pickled(CURSOR, { env })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("mcp.json"),
    });
    expect(readSettings(env.HOME)).toBe(content);
  },
);

test("a missing agent, a scope that it lacks and a bad name each get the fix", async () => {
  for (const [flags, fix] of [
    [[], "npm install -g @anthropic-ai/claude-code"],
    [["--client", "codex", "-s", "project"], "Use --scope user"],
    [["-n", "my server"], "--name"],
  ]) {
    const result = await pickled(["mcp", "install", ...flags], { env: { PATH: makeFolder() } });
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(fix) });
  }
});

test("an agent's own failure is shown", async () => {
  const PATH = makeFolder({ claude: "#!/bin/sh\necho 'settings are locked' >&2\nexit 1\n" });
  const result = await pickled(["mcp", "install"], { env: { PATH } });
  expect(result).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("settings are locked"),
  });
});

test("with a hub, the key is checked first, and lands on no command line and in no project file", async () => {
  const hub = await serveHub();
  const { cwd } = hub.user;
  const PATH = makeFolder({ claude: '#!/bin/sh\necho "$@" >> words\n' });
  expect(
    (await hub.cli(["mcp", "install"], { PATH, PICKLED_API_KEY: "not-a-real-key" })).exitCode,
  ).toBe(2);
  expect(existsSync(join(cwd, "words"))).toBe(false);

  expect((await hub.cli(["mcp", "install"], { PATH })).stderr).toContain("pickled config set-key");
  await hub.cli([...CURSOR, "-s", "project"]);
  for (const written of [readFileSync(join(cwd, "words"), "utf8"), readSettings(cwd)]) {
    expect(written).toContain(hub.url);
    expect(written).not.toContain(hub.key);
  }
});
