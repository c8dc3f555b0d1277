import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makeFolder, pickled, writeFiles } from "@pickled/testkit";
import { expect, test } from "vitest";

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
  expect(again).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("never overwritten") });
});

test("a signed receipt verifies until one byte of it or of its manifest changes", async () => {
  const cwd = makeFolder({ "pickled.yml": CONFIG, "README.md": "To install brine, run npm install brine." });
  await Promise.all([pickled(["keygen"], { cwd }), pickled(["keygen", "other"], { cwd })]);
  expect((await pickled(["check", "-o", "out/run.json", "--sign", "pickled.key"], { cwd })).exitCode).toBe(0);
  const verify = (...more) =>
    pickled(["verify", "out/run.manifest.json", "--key", "pickled.key.pub", ...more], { cwd });
  expect(await verify()).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("100 / 100") });

  const otherKey = await pickled(["verify", "out/run.manifest.json", "--key", "other.pub"], { cwd });
  expect(otherKey).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("not by this key") });

  const receipt = readFileSync(join(cwd, "out/run.json"), "utf8");
  writeFiles(cwd, { "out/run.json": receipt.replace("brine", "brina"), "kept.json": receipt });
  expect(await verify()).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("out/run.json differs") });
  rmSync(join(cwd, "out/run.json"));
  expect(await verify()).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("out/run.json is missing") });
  expect(JSON.parse((await verify("--subject", "kept.json", "--json")).stdout).verified).toBe(true);

  const manifest = readFileSync(join(cwd, "out/run.manifest.json"), "utf8");
  writeFileSync(join(cwd, "out/run.manifest.json"), manifest.replace('"payload": "ey', '"payload": "ex'));
  const edited = await verify("--subject", "kept.json");
  expect(edited).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("signature does not hold") });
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
    expect(result).toMatchObject({ exitCode: 2, stdout: "", stderr: expect.stringContaining(message) });
  }
});
