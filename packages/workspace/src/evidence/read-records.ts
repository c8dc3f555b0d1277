import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { asRecord, isWithin, tryJson } from "@pickled/system/internal";
import { readEntry } from "../files/tree.ts";
import { readJunit } from "./junit.ts";
import type { TestResult, TestRun } from "./test-run.ts";

const MAX_REPORT_BYTES = 128 * 2 ** 20;
const GO_STATUS = { PASS: "passed", FAIL: "failed", SKIP: "disabled" } as const;

/** Code under test can write here too, so only a plain file of a sane size is read. */
export function readReport(file: string): string {
  const entry = readEntry(file);
  return entry?.kind === "file" && entry.size <= MAX_REPORT_BYTES ? readFileSync(file, "utf8") : "";
}

const asWords = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);

function readEvents(run: TestRun, text: string, root: string): void {
  const localize = (value: unknown): string => {
    const path = String(value).startsWith("file:///")
      ? fileURLToPath(String(value))
      : String(value);
    return isAbsolute(path) && isWithin(path, root) ? relative(root, path) || "." : path;
  };
  const unended: string[] = [];
  for (const event of text.split("\n").map(tryJson).map(asRecord)) {
    if (event.runner) run.runners.push(String(event.runner));
    if (event.script) run.scripts.push(localize(event.script));
    if (event.unloaded) run.unloaded.push(localize(event.unloaded));
    if (event.command) run.commands.push(String(event.command));
    const given = event.given ? asWords(event.given).map(localize) : undefined;
    if (event.exited)
      run.stops.push({ what: localize(event.exited), by: localize(event.from), given });
    if (event.began) run.hasBegun = true;
    if (event.began) unended.push(localize(event.began));
    if (unended.includes(localize(event.ended)))
      unended.splice(unended.indexOf(localize(event.ended)), 1);
    for (const folder of asWords(event.roots).map(localize)) {
      if (isAbsolute(folder)) continue;
      run.shadows.push(...asWords(event.modules).map((name) => join(folder, name)));
    }
    if (!event.test) continue;
    const file = event.file ? localize(event.file) : undefined;
    run.tests.push({ names: asWords(event.test), file, status: event.status as "passed" });
  }
  run.stops.push(...unended.map((what) => ({ what })));
}

function readGo(run: TestRun, text: string, root: string): void {
  const folder = relative(root, text.slice(0, text.indexOf("\n"))) || ".";
  run.runners.push("go test");
  for (const [, word, name = ""] of text.matchAll(/--- (PASS|FAIL|SKIP): (\S+) \(/g))
    run.tests.push({ names: [folder, name], status: GO_STATUS[word as "PASS"] });
  if (!/^\W?(PASS|FAIL)$/m.test(text)) run.stops.push({ what: `go test in ${folder}` });
}

/** With `--nocapture` a test's output comes before its result, so the summary decides. */
function readCargo(run: TestRun, text: string): void {
  if (!/^running \d+ tests?$/m.test(text)) return;
  const program = basename(text.split("\n", 2)[1] ?? "").replace(/-[\da-f]{16}$/, "");
  const summary = /^test result: /m.test(text);
  const failed = new Set(
    text
      .split(/^failures:$/m)
      .slice(1)
      .at(-1)
      ?.match(/(?<=^ {4})\S+$/gm),
  );
  run.runners.push("cargo test");
  if (!summary) run.stops.push({ what: `cargo test of ${program}` });
  for (const [, name = "", rest = ""] of text.matchAll(/^test (\S+)(?: - [\w ]+)? \.\.\. (.*)/gm)) {
    const hasPassed = summary ? !failed.has(name) : rest === "ok";
    const status = rest.startsWith("ignored") ? "disabled" : hasPassed ? "passed" : "failed";
    run.tests.push({ names: [program, name], status });
  }
}

/** Rustdoc starts no program that could be wrapped, and prints its results last. */
function readDoctests(stdout: string): TestResult[] {
  const lines = stdout.matchAll(/^test (\S+\.rs) - (.*?) ?\(line \d+\).* \.\.\. (ok|FAILED)$/gm);
  return [...lines].map(([, file, name = "", word]) => ({
    names: ["doctest", name],
    file,
    status: word === "ok" ? "passed" : "failed",
  }));
}

function readBun(run: TestRun, text: string): void {
  run.runners.push("bun test");
  run.tests.push(...readJunit(text));
}

export const emptyRun = (): TestRun => ({
  runners: [],
  tests: [],
  unloaded: [],
  scripts: [],
  commands: [],
  stops: [],
  output: "",
  shadows: [],
});

/** What the recorders wrote to `log`, and to the files named after it, while one command ran. */
export function readRecords(log: string, root: string, stdout: string): TestRun {
  const run = { ...emptyRun(), output: stdout };
  readEvents(run, readReport(log), root);
  const readers = { go: readGo, cargo: readCargo, bun: readBun };
  const names = readEntry(dirname(log))?.kind === "folder" ? readdirSync(dirname(log)) : [];
  for (const [kind, read] of Object.entries(readers)) {
    for (const name of names.filter((each) => each.startsWith(`${basename(log)}.${kind}.`)))
      read(run, readReport(join(dirname(log), name)), root);
  }
  if (run.runners.includes("cargo test")) run.tests.push(...readDoctests(stdout));
  for (const test of run.tests) test.names = test.names.map((name) => name.replaceAll(root, "."));
  return { ...run, runners: [...new Set(run.runners)], shadows: [...new Set(run.shadows)] };
}
