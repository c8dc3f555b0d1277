import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, pickled } from "@pickled/testkit";
import { expect, test } from "vitest";

const OLD = `\uFEFFproduct: { name: kiln, description: A build cache }
agents: { fast: { provider: claude-code, model: haiku, colour: red } }
access: { blind: { source: none, tools: none } }
questions:
  - id: start
    ask: How do I start?
    agents: [fast]
    access: [blind]
    checks: { mustMention: [kiln warm], mustNotMention: [preheat] }
    examples: { pass: [Run kiln warm.], fail: [Use preheat., No idea.] }
`.replaceAll("\n", "\r\n");

test("prints the new form, lists what it left out, and changes nothing", async () => {
  const cwd = makeFolder({ "pickled.yml": OLD });
  const { exitCode, stdout, stderr } = await pickled(["migrate"], { cwd });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/^schemaVersion: 2\n/);
  expect(stderr).toContain("pickled.yml:2:56  agents.fast.colour: left out");
  expect(readdirSync(cwd)).toEqual(["pickled.yml"]);
  expect(readFileSync(join(cwd, "pickled.yml"), "utf8")).toBe(OLD);
});

test("--write keeps the exact old bytes beside older backups, and is safe to run twice", async () => {
  const cwd = makeFolder({ "pickled.yml": OLD, "pickled.yml.bak": "older" });
  expect(await pickled(["test"], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("pickled migrate"),
  });
  expect(await pickled(["migrate", "--write"], { cwd })).toMatchObject({ exitCode: 0, stdout: "" });
  expect((await pickled(["migrate", "--write"], { cwd })).stderr).toContain("already version 2");
  const backups = readdirSync(cwd).filter((name) => name.includes(".bak"));
  expect(backups.map((name) => readFileSync(join(cwd, name), "utf8"))).toEqual(["older", OLD]);
  expect((await pickled(["test"], { cwd })).exitCode).toBe(0);
});

test("exits 2 where there is no config", async () => {
  expect(await pickled(["migrate"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("pickled init"),
  });
});
