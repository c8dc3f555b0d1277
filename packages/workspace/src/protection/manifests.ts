import { basename } from "node:path";
import { asRecord, canonicalJson, isRecord } from "@pickled/system/internal";
import { dump, load } from "js-yaml";
import { stringify as formatToml, parse as parseToml } from "smol-toml";
import stripJsonComments from "strip-json-comments";
import { matchWords } from "../match-words.ts";
import { mergeMakefile } from "./makefile.ts";
import { isMakefile } from "./names.ts";
import type { Reach } from "./reach.ts";
import { mergeInlineTests, readInlineTests } from "./rust.ts";

/** A file of which only a part judges. `merge` gives the agent's text with that part put back. */
export interface SharedFile {
  part: string;
  merge(original: string, edited: string, reference?: string): string;
  /** False where a text has no such part. */
  isIn?(text: string): boolean;
}

type Data = Record<string, unknown>;
type Format = { parse(text: string): unknown; format(data: Data): string };
/** Lists the protected keys, given the fixture's data and the agent's. */
type ListKeys = (original: Data, edited: Data) => string[][];

const JSON_FORMAT: Format = {
  parse: (text) => JSON.parse(stripJsonComments(text, { trailingCommas: true })),
  format: (data) => `${JSON.stringify(data, null, 2)}\n`,
};
const TOML: Format = { parse: parseToml, format: (data) => `${formatToml(data)}\n` };
const YAML: Format = { parse: (text) => load(text), format: (data) => dump(data) };

const pick = (data: unknown, keys: string[]): unknown =>
  keys.reduce((value, key) => asRecord(value)[key], data);
const splitKeys = (list: string): string[][] => list.split(/\s+/).map((keys) => keys.split("."));
const listBelow = (keys: string[], ...all: Data[]): string[][] =>
  all.flatMap((data) => Object.keys(asRecord(pick(data, keys)))).map((key) => [...keys, key]);

function put(data: Data, [key = "", ...rest]: string[], value: unknown): void {
  if (rest.length > 0) {
    if (!isRecord(data[key])) data[key] = {};
    put(data[key] as Data, rest, value);
  } else if (value === undefined) delete data[key];
  else data[key] = value;
}

/** Puts back each key that the reference leaves alone. A list of packages may still grow. */
function restoreKeys(part: string, { parse, format }: Format, listKeys: ListKeys): SharedFile {
  const read = (text: string): Data => (text.trim() ? asRecord(parse(text.trimStart())) : {});
  const merge: SharedFile["merge"] = (originalText, editedText, referenceText = originalText) => {
    try {
      const [original, edited, reference] = [
        read(originalText),
        read(editedText),
        read(referenceText),
      ];
      const differs = (data: Data, keys: string[]): boolean =>
        canonicalJson(pick(data, keys)) !== canonicalJson(pick(original, keys));
      const hasGrown = (keys: string[]): boolean => {
        const [old, now] = [pick(original, keys) ?? [], pick(edited, keys)];
        if (!/^(workspaces|packages|members)$/.test(keys.at(-1) ?? "")) return false;
        if (!Array.isArray(old) || !Array.isArray(now)) return false;
        return (
          old.every((each) => now.includes(each)) &&
          now.every((each) => old.includes(each) || !String(each).startsWith("!"))
        );
      };
      const changed = listKeys(original, edited).filter(
        (keys) => differs(edited, keys) && !differs(reference, keys) && !hasGrown(keys),
      );
      for (const keys of changed) put(edited, keys, pick(original, keys));
      return changed.length > 0 ? format(edited) : editedText;
    } catch {
      // The runner's parser may accept what this one does not.
      return originalText;
    }
  };
  return { part, merge };
}

/** The fixture's dependencies that the agent now takes from a folder or an address of its own. */
function listRedirected(tables: string, original: Data, edited: Data): string[][] {
  const names = splitKeys(tables).flatMap((keys) =>
    listBelow(keys, original).map((each) => each.at(-1)),
  );
  const isRedirect = (spec: unknown): boolean =>
    isRecord(spec)
      ? ["path", "git", "package"].some((key) => key in spec)
      : /[:/]/.test(String(spec));
  return splitKeys(tables)
    .flatMap((keys) => listBelow(keys, edited))
    .filter((keys) => names.includes(keys.at(-1)) && isRedirect(pick(edited, keys)));
}

const NODE_KEYS =
  "name workspaces config jest vitest mocha ava tap c8 nyc babel postcss eslintConfig";
const NODE_INSTALL_KEYS = "overrides resolutions pnpm patchedDependencies packageManager";
const CARGO_KEYS = `package.autotests package.autolib package.autobins lib.test lib.doctest
  lib.harness lib.path test patch replace profile workspace.members workspace.default-members
  workspace.exclude`;
/** Compiler options that say how code is written, and cannot turn a check off. */
const LANGUAGE_OPTION = matchWords(String.raw`target lib module\w* jsx\w* types esModuleInterop
  resolveJsonModule \w*Decorator\w* allow(Importing|Synthetic)\w+ downlevelIteration declaration\w*
  sourceMap`);

function restoreLines(part: string, select: (text: string) => string[]): SharedFile {
  const merge: SharedFile["merge"] = (original, edited, reference = original) => {
    const [old, now] = [select(original), select(edited)];
    const isSame = (other: string[]): boolean => other.join("").trim() === old.join("").trim();
    if (isSame(now) || !isSame(select(reference))) return edited;
    return [now.reduce((text, each) => text.replace(each, ""), edited), ...old].join("\n");
  };
  return { part, merge };
}

/** Keeps go.mod from replacing a module that the fixture requires. */
function mergeGoModule(original: string, edited: string, reference = original): string {
  const isAllowed = (line: string): boolean => {
    const module = /(\S+)(?: v\S+)? *=>/.exec(line)?.[1];
    return !module || reference.includes(line.trim()) || !original.split(/\s+/).includes(module);
  };
  return edited.split("\n").filter(isAllowed).join("\n");
}

const LOCKFILE = /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|(yarn|bun)\.lock)$/;
const PACKAGE_SOURCE =
  /(file|link|portal|git\+\w+):[^\s"',]+|https?:\/\/[^/\s"']+(?=\S*\.tgz)|"link": true/g;

function mergeLockfile(original: string, edited: string, reference?: string): string {
  const isNew = (source: string): boolean => !original.includes(source);
  return original && !reference && edited.match(PACKAGE_SOURCE)?.some(isNew) ? original : edited;
}

/** How a file is shared between the agent and the verifier, if it is. */
export function findSharedFile(path: string, reach: Reach): SharedFile | undefined {
  const name = basename(path);
  const runs = (program: RegExp): boolean => [...reach.words].some((word) => program.test(word));
  if (isMakefile(path) && runs(/^g?make$/)) return { part: "its rules", merge: mergeMakefile };
  if (name.endsWith(".rs") && runs(/^cargo$/))
    return {
      part: "its inline tests",
      merge: mergeInlineTests,
      isIn: (text) => readInlineTests(text).length > 0,
    };
  if (reach.installs && LOCKFILE.test(name))
    return { part: "where packages come from", merge: mergeLockfile };
  if (name === "go.mod") return { part: "where its modules come from", merge: mergeGoModule };
  if (name === "package.json" && runs(/^(node|np[mx]|pnpm|yarn|bun|vitest|jest|_?mocha)$/)) {
    const dependencies = "dependencies devDependencies optionalDependencies";
    return restoreKeys(
      "the verifier's scripts and runner settings",
      JSON_FORMAT,
      (original, edited) => [
        ...[...reach.packageScripts].map((script) => ["scripts", script]),
        ...splitKeys(NODE_KEYS).filter(([key]) => key !== "name" || "name" in original),
        ...(reach.installs
          ? [...splitKeys(NODE_INSTALL_KEYS), ...listRedirected(dependencies, original, edited)]
          : []),
      ],
    );
  }
  if (name === "pnpm-workspace.yaml" && runs(/^pnpm$/)) {
    const keys =
      "packages scriptShell shellEmulator nodeOptions pnpmfile overrides patchedDependencies";
    return restoreKeys("its packages and how scripts run", YAML, () => splitKeys(keys));
  }
  if (/^[tj]sconfig.*\.json$/.test(name) && runs(/^((vue-)?tsc|tsx|ts-node|vitest|jest|bun)$/)) {
    return restoreKeys("what is checked", JSON_FORMAT, (...both) => [
      ...splitKeys("extends files include exclude references ts-node"),
      ...listBelow(["compilerOptions"], ...both).filter(
        ([, key = ""]) => !LANGUAGE_OPTION.test(key),
      ),
    ]);
  }
  if (name === "Cargo.toml" && runs(/^cargo$/)) {
    return restoreKeys("its test settings", TOML, (original, edited) => [
      ...(Object.keys(original).length > 0 ? splitKeys(CARGO_KEYS) : []),
      ...listRedirected("dependencies dev-dependencies workspace.dependencies", original, edited),
    ]);
  }
  if (name === "pyproject.toml") {
    return restoreKeys("the runner's settings", TOML, (...both) => [
      ...listBelow(["tool"], ...both).filter(
        ([, tool = ""]) => reach.words.has(tool) && !/^(uv|poetry|pdm)$/.test(tool),
      ),
      ...splitKeys("project.entry-points.pytest11 tool.uv.sources"),
    ]);
  }
  const sections = /^\[(tool:pytest|pytest11|flake8|mypy.*|tox:.*)\](\n(?!\[).*|.)*\n?/gm;
  if (name === "setup.cfg" || name === "entry_points.txt")
    return restoreLines(
      "the runner's settings",
      (text) => text.replaceAll("\r", "").match(sections) ?? [],
    );
  return undefined;
}
