import { basename, dirname, join } from "node:path";
import { canonicalJson } from "@pickled/system/internal";
import { minimatch } from "minimatch";
import { parse as parseToml } from "smol-toml";
import { reachedLines } from "./makefile.ts";
import type { Reach } from "./reach.ts";
import { asRecord, type Manifest, parseManifest } from "./starting-files.ts";

/** The parts of a file that steer the verifier, each under the words by which a reason names it. */
type Parts = Record<string, unknown>;
type Reader = (text: string) => Parts;

const RUNNER_KEYS = ["jest", "vitest", "mocha", "ava", "tap", "c8", "nyc", "jasmine"];
const INSTALL_SETTING =
  /^(#|;|$|\/\/|@[\w.-]+:registry|registry|save|fund|audit|loglevel|progress|update-notifier|package-lock|lockfile|legacy-peer-deps|strict-peer|auto-install-peers|engine-strict|prefer-|offline|cache|store-dir|node-linker|shamefully-hoist|(public-)?hoist|install-links|always-auth|fetch-)/;
const TYPE_CHECK_SETTING =
  /"(extends|files|include|exclude|noCheck|strict\w*|noImplicit\w+|checkJs)"\s*:\s*(\[[^\]]*\]|"[^"]*"|\w+)/g;

const linesOf = (text: string): string[] => text.split(/\r?\n/).map((line) => line.trim());

/** The runners that an install would take from somewhere other than their own name in the registry. */
function runnerSources(manifest: Manifest, { programs }: Reach): [string, unknown][] {
  const { dependencies, devDependencies, optionalDependencies, overrides, resolutions, pnpm } =
    manifest;
  const lists = [
    dependencies,
    devDependencies,
    optionalDependencies,
    overrides,
    resolutions,
    asRecord(pnpm).overrides,
  ];
  return [...programs].map((program) => {
    const name = program === "tsc" ? "typescript" : program;
    const sources = lists
      .map((list) => asRecord(list)[name])
      .filter((spec) => /[:/]/.test(String(spec)));
    return [`where ${name} is installed from`, sources];
  });
}

function manifestReader(path: string, reach: Reach): Reader {
  return (text) => {
    const manifest = parseManifest(text);
    const scripts = asRecord(manifest.scripts);
    const reached = [...(reach.packageScripts.get(path) ?? [])];
    const keys = [
      ...RUNNER_KEYS,
      ...(reach.programs.has("jest") ? ["babel"] : []),
      ...(reach.programs.has("eslint") ? ["eslintConfig"] : []),
    ];
    if (reached.some((name) => String(scripts[name]).includes("npm_package_config")))
      keys.push("config");
    // A filter that matches no package is no failure to pnpm.
    if (reach.spansPackages && reached.some((name) => name in scripts) && path !== "package.json")
      keys.push("name");
    return Object.fromEntries([
      ...reached.map((name) => [`the script "${name}"`, scripts[name]]),
      ...(reach.installsIn.size > 0 ? runnerSources(manifest, reach) : []),
      ...keys.map((key) => [`the "${key}" settings`, manifest[key]]),
    ]);
  };
}

function pyprojectReader({ programs }: Reach): Reader {
  const tools = [
    "pytest",
    ...["tox", "mypy", "ruff", "coverage", "poe"].filter((tool) => programs.has(tool)),
  ];
  return (text) => {
    try {
      const document = parseToml(text.trimStart());
      const plugins = asRecord(asRecord(document.project)["entry-points"]).pytest11;
      const sections = tools.map((tool) => [`the ${tool} settings`, asRecord(document.tool)[tool]]);
      return { ...Object.fromEntries(sections), "the pytest plugins": plugins };
    } catch {
      return { "the pytest settings": text.includes("pytest") ? text : undefined };
    }
  };
}

function iniReader({ programs }: Reach): Reader {
  const steering = programs.has("tox")
    ? /^\[(tool:pytest|pytest|tox|testenv)/
    : /^\[(tool:)?pytest\]/;
  return (text) => {
    const sections = text
      .trimStart()
      .split(/^(?=\[)/m)
      .filter((section) => steering.test(section));
    return { "the test settings": sections.flatMap(linesOf).filter(Boolean) };
  };
}

function readerFor(path: string, reach: Reach): Reader | undefined {
  const name = basename(path);
  const goals = reach.makeGoals.get(path);
  if (goals) return (text) => ({ "the rules that the verifier runs": reachedLines(text, goals) });
  if (name === "package.json") return manifestReader(path, reach);
  if (name === "pyproject.toml") return pyprojectReader(reach);
  if (name === "setup.cfg" || name === "tox.ini") return iniReader(reach);
  if (name === "entry_points.txt")
    return (text) => ({ "the pytest plugins": /^\[pytest11\][^[]*/m.exec(text)?.[0] });
  if (name.endsWith(".pth"))
    return (text) => ({ "what Python runs at start-up": text.match(/^import\s.*/gm) ?? [] });
  if (name === ".npmrc")
    return (text) => ({
      "how scripts run": linesOf(text).filter((line) => !INSTALL_SETTING.test(line)),
    });
  if (/^(\.yarnrc(\.yml)?|pnpm-workspace\.yaml)$/.test(name)) {
    const steering =
      /script-?shell|shell-?emulator|node-?options|yarn-?path|plugins|pnpmfile|pre-?post/i;
    return (text) => ({ "how scripts run": linesOf(text).filter((line) => steering.test(line)) });
  }
  if (/^tsconfig.*\.json$/.test(name) && reach.programs.has("tsc")) {
    return (text) => ({
      "what is type-checked": text
        .match(TYPE_CHECK_SETTING)
        ?.map((each) => each.replace(/\s/g, ""))
        .sort(),
    });
  }
  return undefined;
}

/** Whether only some parts of this file steer the verifier, so that the rest is the agent's to edit. */
export const hasSettings = (path: string, reach: Reach): boolean =>
  readerFor(path, reach) !== undefined;

function packageGlobs(path: string, text: string): string[] {
  if (basename(path) === "pnpm-workspace.yaml") {
    const list = /^packages:(.*(?:\r?\n[ \t#-].*)*)/m.exec(text)?.[1] ?? "";
    return list.replace(/#.*/g, "").match(/[^\s"',[\]-][^\s"',[\]]*/g) ?? [];
  }
  const { workspaces } = basename(path) === "package.json" ? parseManifest(text) : {};
  const globs = Array.isArray(workspaces) ? workspaces : asRecord(workspaces).packages;
  return Array.isArray(globs) ? globs.map(String) : [];
}

/** Whether a monorepo's list no longer takes in a package whose scripts the verifier ran. */
function dropsPackage(path: string, reach: Reach, before: string, after: string): boolean {
  const lists = (globs: string[], manifest: string): boolean => {
    const matches = (glob: string): boolean =>
      minimatch(manifest, join(dirname(path), glob, "package.json"));
    const exclusions = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
    return (
      globs.some((glob) => !glob.startsWith("!") && matches(glob)) && !exclusions.some(matches)
    );
  };
  const [old, now] = [packageGlobs(path, before), packageGlobs(path, after)];
  return [...reach.packageScripts.keys()].some(
    (manifest) => lists(old, manifest) && !lists(now, manifest),
  );
}

/** The first steering part that differs between two versions of a file. */
export function changedSetting(
  path: string,
  reach: Reach,
  before: string,
  after: string,
): string | undefined {
  const read = readerFor(path, reach);
  if (!read) return undefined;
  if (reach.spansPackages && dropsPackage(path, reach, before, after))
    return "which packages are tested";
  const [old, now] = [read(before), read(after)];
  return Object.keys({ ...old, ...now }).find(
    (part) => canonicalJson(old[part]) !== canonicalJson(now[part]),
  );
}
