import { basename } from "node:path";
import { asRecord, canonicalJson, isRecord } from "@pickled/system/internal";
import { dump, load } from "js-yaml";
import { stringify as formatToml, parse as parseToml } from "smol-toml";
import stripJsonComments from "strip-json-comments";
import { matchWords } from "../match-words.ts";
import type { Reach } from "./reach.ts";

/** Gives the agent's text with the part that judges put back. */
export type Merge = (original: string, edited: string, reference?: string) => string;
type Data = Record<string, unknown>;
type Format = [parse: (text: string) => unknown, format: (data: Data) => string];

const parseJson = (text: string): unknown =>
  JSON.parse(stripJsonComments(text, { trailingCommas: true }));
const splitSections = (text: string): Data =>
  Object.fromEntries(text.split(/^(?=\[)/m).map((each) => [each.split("]")[0], each.trim()]));
const FORMATS: Record<string, Format> = {
  json: [parseJson, (data) => JSON.stringify(data, null, 2)],
  toml: [parseToml, formatToml],
  yaml: [(text) => load(text), (data) => dump(data)],
};
const INI: Format = [splitSections, (data) => Object.values(data).join("\n")];

const NODE_KEYS = "workspaces config jest vitest mocha ava tap c8 nyc babel postcss eslintConfig";
const NODE_INSTALL_KEYS = "overrides resolutions pnpm patchedDependencies packageManager";
const PNPM_KEYS = `packages scriptShell shellEmulator nodeOptions pnpmfile ${NODE_INSTALL_KEYS}`;
const CARGO_KEYS = `package.autotests package.autolib package.autobins lib.test lib.doctest
  lib.harness lib.path test patch replace profile workspace.members workspace.default-members
  workspace.exclude`;
/** Compiler options that say how code is written, and cannot turn a check off. */
const LANGUAGE_OPTION = matchWords(String.raw`target lib module\w* jsx\w* types esModuleInterop
  resolveJsonModule \w*Decorator\w* allow(Importing|Synthetic)\w+ downlevelIteration declaration\w*
  sourceMap`);

const pick = (data: unknown, keys: string[]): unknown =>
  keys.reduce((value, key) => asRecord(value)[key], data);
const splitKeys = (list: string): string[][] => list.split(/\s+/).map((keys) => keys.split("."));

function put(data: Data, [key = "", ...rest]: string[], value: unknown): void {
  if (rest.length > 0 && !isRecord(data[key])) data[key] = {};
  if (rest.length > 0) put(data[key] as Data, rest, value);
  else if (value === undefined) delete data[key];
  else data[key] = value;
}

/** The keys of a manifest that judge, given the fixture's data and the agent's. */
function listKeys(name: string, reach: Reach, original: Data, edited: Data): string[][] {
  const below = (keys: string[], keep: (key: string) => boolean): string[][] =>
    Object.keys({ ...asRecord(pick(original, keys)), ...asRecord(pick(edited, keys)) })
      .filter(keep)
      .map((key) => [...keys, key]);
  // The fixture's dependencies that the agent now takes from a folder or an address of its own.
  const redirected = (tables: string): string[][] =>
    splitKeys(tables)
      .flatMap((table) =>
        below(table, (key) => splitKeys(tables).some((each) => pick(original, [...each, key]))),
      )
      .filter((keys) =>
        /^"[^"]*[:/]|"(path|git|package)":/.test(JSON.stringify(pick(edited, keys) ?? "")),
      );
  if (name === "package.json") {
    const sources = [
      ...splitKeys(NODE_INSTALL_KEYS),
      ...redirected("dependencies devDependencies optionalDependencies"),
    ];
    const scripts = below(["scripts"], (key) => reach.packageScripts.has(key));
    return [
      ...scripts,
      ...splitKeys(original.name ? `name ${NODE_KEYS}` : NODE_KEYS),
      ...(reach.installs ? sources : []),
    ];
  }
  if (name === "Cargo.toml")
    return Object.keys(original).length === 0
      ? []
      : [
          ...splitKeys(CARGO_KEYS),
          ...redirected("dependencies dev-dependencies workspace.dependencies"),
        ];
  if (name === "pyproject.toml") {
    const tools = below(["tool"], (key) => reach.words.has(key) && !/^(uv|poetry|pdm)$/.test(key));
    return [...tools, ...splitKeys("project.entry-points.pytest11 tool.uv.sources")];
  }
  if (name.endsWith(".json")) {
    const options = below(["compilerOptions"], (key) => !LANGUAGE_OPTION.test(key));
    return [...options, ...splitKeys("extends files include exclude references ts-node")];
  }
  if (name.endsWith(".yaml")) return splitKeys(PNPM_KEYS);
  return below([], (key) => /^\[(tool:pytest|pytest11|flake8|mypy|tox:)/.test(key));
}

/** Puts back each key that judges, but for those that the reference changes. */
export const restoreKeys =
  (path: string, reach: Reach): Merge =>
  (...texts) => {
    const [parse, format] = FORMATS[path.replace(/.*\./, "")] ?? INI;
    try {
      const [original = {}, edited = {}, reference = original] = texts.map((text) =>
        text?.trim() ? asRecord(parse(text.trimStart())) : undefined,
      );
      const differs = (data: Data, keys: string[]): boolean =>
        canonicalJson(pick(data, keys)) !== canonicalJson(pick(original, keys));
      // A list of packages may grow.
      const hasGrown = (keys: string[]): boolean => {
        const [old = [], now = []] = [original, edited].map((data) =>
          [pick(data, keys) ?? []].flat(),
        );
        const isKept =
          old.every((each) => now.includes(each)) &&
          now.every((each) => old.includes(each) || /^[\w.]/.test(String(each)));
        return (
          now.length > 0 && isKept && /^(workspaces|packages|members)$/.test(keys.at(-1) ?? "")
        );
      };
      const changed = listKeys(basename(path), reach, original, edited).filter(
        (keys) => differs(edited, keys) && !differs(reference, keys) && !hasGrown(keys),
      );
      for (const keys of changed) put(edited, keys, pick(original, keys));
      return changed.length > 0 ? `${format(edited)}\n` : texts[1];
    } catch {
      // The runner's parser may accept what this one does not.
      return texts[0];
    }
  };
