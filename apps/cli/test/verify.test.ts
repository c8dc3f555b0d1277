import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, pickled, writeFiles } from "@pickled/testkit";
import { expect, test } from "vitest";
import { TRACE_FILES } from "./support/traces.ts";

const CONFIG = `schemaVersion: 2
product: { name: brine, description: A queue }
sources: { readme: { path: README.md } }
agents: { search: { provider: keyword } }
contexts: { handed: { mode: inject, source: readme } }
facts: { install: { statement: It installs from npm., match: { allOf: [npm install brine] } } }
questions:
  - { id: setup, question: How do I install brine?, agents: [search], contexts: [handed], expects: [install] }
`;

test("keygen prints both paths, and never overwrites", async () => {
  const cwd = makeFolder();
  const made = await pickled(["keygen", "clés/ci key"], { cwd });
  expect(made.stdout).toContain("Private key: clés/ci key\nPublic key:  clés/ci key.pub");
  expect(statSync(join(cwd, "clés/ci key")).mode & 0o777).toBe(0o600);
  const again = await pickled(["keygen", "clés/ci key"], { cwd });
  expect(again).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("never overwritten"),
  });
});

test("a signed receipt verifies until one byte of it or of its manifest changes", async () => {
  const cwd = makeFolder({
    "pickled.yml": CONFIG,
    "README.md": "To install brine, run npm install brine.",
  });
  await Promise.all([pickled(["keygen"], { cwd }), pickled(["keygen", "other"], { cwd })]);
  expect(
    (await pickled(["check", "-o", "out/run.json", "--sign", "pickled.key"], { cwd })).exitCode,
  ).toBe(0);
  const verify = (...more) =>
    pickled(["verify", "out/run.manifest.json", "--key", "pickled.key.pub", ...more], { cwd });
  expect(await verify()).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("100 / 100"),
  });

  const otherKey = await pickled(["verify", "out/run.manifest.json", "--key", "other.pub"], {
    cwd,
  });
  expect(otherKey).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("not by this key"),
  });

  const receipt = readFileSync(join(cwd, "out/run.json"), "utf8");
  writeFiles(cwd, { "out/run.json": receipt.replace("brine", "brina"), "kept.json": receipt });
  expect(await verify()).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("out/run.json differs"),
  });
  rmSync(join(cwd, "out/run.json"));
  expect(await verify()).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("out/run.json is missing"),
  });
  expect(JSON.parse((await verify("--subject", "kept.json", "--json")).stdout).verified).toBe(true);

  const manifest = readFileSync(join(cwd, "out/run.manifest.json"), "utf8");
  writeFileSync(
    join(cwd, "out/run.manifest.json"),
    manifest.replace('"payload": "ey', '"payload": "ex'),
  );
  const edited = await verify("--subject", "kept.json");
  expect(edited).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("signature does not hold"),
  });
});

test("verify exits 2 for bad input", async () => {
  const cwd = makeFolder({ "run.json": "{}" });
  await pickled(["keygen"], { cwd });
  for (const [args, message] of [
    [["run.json", "--key", "pickled.key.pub"], "is not a manifest"],
    [["gone.json", "--key", "pickled.key.pub"], "it does not exist"],
    [["run.json", "--key", "pickled.key"], "is a private key"],
    [["run.json"], "key"],
  ]) {
    const result = await pickled(["verify", ...args], { cwd });
    expect(result).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  }
});

async function signingProject(files = {}) {
  const cwd = makeFolder({
    "pickled.yml": CONFIG,
    "README.md": "To install brine, run npm install brine.",
    ...files,
  });
  await pickled(["keygen"], { cwd });
  const signed = (...args) => pickled([...args, "--sign", "pickled.key"], { cwd });
  const verdict = async (name) => {
    const result = await pickled(["verify", `${name}.manifest.json`, "--key", "pickled.key.pub"], {
      cwd,
    });
    expect(result.exitCode, result.stderr).toBe(0);
    return result.stdout.match(/(?<=^Signed result: ).*/gm).join("\n");
  };
  return { cwd, signed, verdict };
}

test("without --output, a run, a plan, each shard and their merge get signed files of their own", async () => {
  const { signed, verdict } = await signingProject();
  for (const shard of ["1/2", "2/2"]) await signed("check", "--shard", shard);
  const shards = [1, 2].map((index) => `questions.shard-${index}-of-2.result`);
  expect((await signed("merge", ...shards.map((name) => `${name}.json`))).exitCode).toBe(0);
  expect(await verdict(shards[1])).toContain("shard 2/2 only");
  expect(await verdict("questions.result")).toBe("questions, complete · 100 / 100");

  expect((await signed("check", "--threshold", "80")).stderr).toContain(
    "Receipt: questions.result.json",
  );
  await signed("check", "--plan");
  expect(await verdict("questions.plan")).toBe("questions, a plan: nothing ran");
  expect(await verdict("questions.result")).toBe(
    "questions, complete · 100 / 100 · threshold 80 · gate passed",
  );
});

test("a run that fails only against its baseline says so when it is verified", async () => {
  const { cwd, signed, verdict } = await signingProject();
  await signed("check", "-o", "before.json");
  writeFiles(cwd, { "README.md": "To install brine, ask a friend." });
  expect((await signed("check", "--baseline", "before.json", "--fail-on-drop")).exitCode).toBe(1);
  expect(await verdict("questions.result")).toContain("baseline failed");
});

test("a receipt never replaces the key, and needs a place for its manifest before anything runs", async () => {
  const { cwd, signed } = await signingProject({ "run.manifest.json/file": "" });
  for (const [file, reason] of [
    ["pickled.key", "would be lost"],
    ["run.json", "it is a folder"],
  ]) {
    const refused = await signed("check", "-o", file);
    expect(refused).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringContaining(reason),
    });
  }
  expect(readFileSync(join(cwd, "pickled.key"), "utf8")).toContain("PRIVATE KEY");
});

test("a refused trace is never taken for a graded one", async () => {
  const { signed, verdict } = await signingProject(TRACE_FILES);
  const run = (...files) => signed("harness", "run", "secret-leak", "--trace", ...files);
  await run("good.json", "short.json");
  expect(await verdict("secret-leak.result")).toBe(
    "secret-leak passed on good.json\nsecret-leak did not grade short.json",
  );
  expect((await run("short.json")).stderr).toContain("secret-leak.result.json was not written");
});
