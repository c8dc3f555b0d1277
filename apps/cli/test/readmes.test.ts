import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { makeFolder, writeFiles } from "@pickled/testkit";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("../../..", import.meta.url));
// The install test runs these again on the built packages. The hub's worker exists only there.
const isBuilt = Boolean(process.env.PICKLED_TEST_BUILT);
const names = readdirSync(join(root, "packages")).filter(
  (name) => name !== "testkit" && (isBuilt || name !== "hub"),
);
const FROM_SOURCE = ["--import", createRequire(root).resolve("tsx"), "--conditions=pickled-source"];
const flags = isBuilt ? [] : FROM_SOURCE;

test.each(names)("the example in the README of @pickled/%s runs", async (name) => {
  const readme = readFileSync(join(root, "packages", name, "README.md"), "utf8");
  const blocks = [...readme.matchAll(/^```(\w*)\n([\s\S]*?)^```$/gm)];
  const [[, , code], next] = blocks.slice(blocks.findIndex(([, language]) => language === "js"));
  const cwd = makeFolder();
  cpSync(join(root, "examples/tiny-retry"), cwd, {
    recursive: true,
    filter: (path) => !path.endsWith(".pickled"),
  });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(join(root, "packages"), join(cwd, "node_modules/@pickled"));
  writeFiles(cwd, { "example.mjs": code });

  const env = { PATH: process.env.PATH, HOME: makeFolder() };
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, "example.mjs"], {
    cwd,
    env,
  });
  if (next?.[1] === "text") expect(stdout.trim()).toBe(next[2].trim());
  else expect(stdout).not.toBe("");
});
