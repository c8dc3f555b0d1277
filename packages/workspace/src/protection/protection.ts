import { basename, dirname, join } from "node:path";
import type { TestFiles } from "../evidence/expectations.ts";
import type { TestResult } from "../evidence/test-run.ts";
import { isToolData, listParents } from "../files/paths.ts";
import type { Folder } from "../fixture.ts";
import type { BuildInputs } from "../inputs.ts";
import type { ProtectedPath } from "../types.ts";
import { listTargets } from "./makefile.ts";
import { findSharedFile } from "./manifests.ts";
import * as names from "./names.ts";
import { findPackage, InstalledPackages } from "./packages.ts";
import { listCommandStrings, Reach } from "./reach.ts";
import { readInlineTests } from "./rust.ts";
import { StartingFiles } from "./starting-files.ts";
import { createSuspicion, type Suspicion } from "./suspects.ts";

/** What the proof saw the verifier do. */
export interface Observed {
  runners: string[];
  /** The package scripts and installed programs that it started. */
  commands: string[];
  /** The files and packages that it made. */
  outputs: string[];
  /** Where a new Python module would be loaded in place of one that it used. */
  shadows: string[];
}

/** Why a change is set aside. With `text`, only a part of it is, and the rest is that text. */
export interface Ruling {
  why: string;
  text?: string;
  /** The verifier makes this itself, so the user need not hear of it. */
  isOutput?: boolean;
}

interface ProtectionOptions {
  inputs: BuildInputs;
  start: Folder;
  /** The text of each file that the reference changes. */
  reference: Map<string, string | undefined>;
  observed: Observed;
}

export const RUN_BY_VERIFIER = "run or read by the verifier";
const SUSPECTED: Partial<Record<Suspicion, string>> = {
  driver: "a script, if the verifier runs it",
  script: "a script, if the verifier runs it only for its exit code",
};
const LOCKFILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock)$/;
const PACKAGE_SOURCE =
  /(file|link|portal|git\+\w+):[^\s"',]+|https?:\/\/[^/\s"']+(?=\S*\.tgz)|"link": true/g;

/** An import of `a/b` finds any of `a/b`, `a/b.js` and `a/b/index.js`. */
const toModule = (path: string): string => path.replace(/(\/(index|__init__|__main__))?\.\w+$/, "");

/** Decides what judges a build, and so stays as the fixture has it. It never reads the goal. */
export class Protection implements TestFiles {
  /** What the verifier's commands name. */
  readonly reach: Reach;
  readonly packages: InstalledPackages;
  readonly guarded: string[];
  readonly #options: ProtectionOptions;
  readonly #files: StartingFiles;
  /** What they, or any script that they might run, name. */
  readonly #widestReach: Reach;
  readonly #judges = new Set<string>();
  readonly #suspects = new Map<string, Suspicion>();
  readonly #config: RegExp;
  readonly #outputs: Set<string>;
  readonly #modules: Set<string>;
  readonly #folders: Set<string>;
  readonly #freeTests: string;

  constructor(options: ProtectionOptions) {
    const { inputs, start, reference, observed } = options;
    const { verifier } = inputs.build;
    const files = new StartingFiles(start, inputs.hidden);
    const lines = [...verifier.failToPass, ...verifier.passToPass].map(({ run }) => run);
    this.#options = options;
    this.#files = files;
    this.reach = new Reach(files, lines);
    const suspect = createSuspicion(
      files,
      [...this.reach.commands],
      reference,
      observed.runners.length > 0,
    );
    const commands = [...lines, ...observed.runners, ...observed.commands];
    for (const path of files.own) {
      const text = files.text(path) ?? "";
      const isShell = names.isShell(path, text);
      const kind = names.isTest(path) ? undefined : suspect(path);
      if (kind) this.#suspects.set(path, kind);
      if (this.#isPlainJudge(path, isShell)) this.#judges.add(path);
      if (isShell ? kind || this.#judges.has(path) : kind === "driver")
        commands.push(isShell ? text : listCommandStrings(text));
    }
    this.#widestReach = new Reach(files, commands);
    const { words } = this.#widestReach;
    this.#widestReach.installs = this.reach.installs;
    this.#config = names.matchConfig([...words]);
    this.packages = new InstalledPackages(files, words, inputs.env.PATH);
    for (const path of this.packages.runners) if (files.isFile(path)) this.#judges.add(path);
    // A judge that is a link is only as safe as the file that it leads to.
    for (const path of files.own)
      if (this.#explain(path) && !names.isInSourceFolder(files.follow(path)))
        if (files.follow(path) !== path) this.#judges.add(files.follow(path));
    const makefiles = words.has("make") ? files.own.filter(names.isMakefile) : [];
    const targets = makefiles.flatMap((path) =>
      listTargets(files.text(path) ?? "").map((target) => join(dirname(path), target)),
    );
    this.#outputs = new Set([...observed.outputs, ...targets]);
    const guarded = files.own.filter((path) => this.isProtected(path));
    this.guarded = guarded;
    this.#modules = new Set([...guarded.filter(names.isCode).map(toModule), ...observed.shadows]);
    this.#folders = new Set(guarded.filter((path) => this.#explain(path)).flatMap(listParents));
    const free = [...this.#files.own, ...reference.keys()].filter((path) =>
      this.#isFreeTestFile(path),
    );
    this.#freeTests = free.map((path) => `${files.text(path)} ${reference.get(path)}`).join(" ");
  }

  readText(path: string): string | undefined {
    return this.#files.text(path);
  }

  isProtected(path: string): boolean {
    if (!this.#files.entry(path)) return false;
    return this.#explain(path) !== undefined || this.suspect(path) === "driver";
  }

  /** Why a change to this file needs a probe, if it does. */
  suspect(path: string): Suspicion | undefined {
    const kind = this.#files.entry(path) ? this.#suspects.get(path) : this.#suspectNew(path);
    if (!kind || this.#options.reference.has(path) || this.#isAllowed(path)) return undefined;
    const isSettled = this.#explain(path) || this.packages.covers(path);
    return isSettled || findSharedFile(path, this.#widestReach) ? undefined : kind;
  }

  isFreeTest({ file, names }: TestResult): boolean {
    if (file && (this.#files.entry(file) || this.#options.reference.has(file)))
      return this.#isFreeTestFile(file);
    if (file && this.#isAllowed(file)) return true;
    const name = /\w+(?=\/|$)/.exec(names.at(-1) ?? "")?.[0];
    return name !== undefined && new RegExp(`\\b${name}\\s*\\(`).test(this.#freeTests);
  }

  /** What becomes of the agent's change to a path. `read` gives its new text, if it has one. */
  rule(path: string, read: () => string | undefined): Ruling | undefined {
    const { inputs, reference } = this.#options;
    const before = this.#files.entry(path);
    if (this.#isAllowed(path)) return undefined;
    const why = this.#explain(path);
    if (why) return { why };
    if (this.#folders.has(path)) return { why: "a folder that holds protected files" };
    const isOutput = this.#outputs.has(path) || this.#outputs.has(findPackage(path) ?? path);
    if (isOutput && !inputs.fixture.tree.has(path) && !reference.has(path))
      return { why: "made by the verifier", isOutput };
    if (this.packages.covers(path)) {
      const isFree =
        reference.has(path) || (!before && this.packages.isAddition(path, () => read() ?? ""));
      const isRecord = /node_modules\/\.[^/]+$/.test(path);
      return isFree ? undefined : { why: "an installed package", isOutput: isRecord };
    }
    const isNewModule =
      !before &&
      !reference.has(path) &&
      (names.isCode(path) || /^[^.]*$|\.(pyc|so)$/.test(basename(path)));
    const standsIn = (each: string): boolean =>
      this.#modules.has(toModule(each)) && !this.#files.entry(each);
    const isInNewPackage = /\.py$/.test(path) && listParents(path).some(standsIn);
    if (isNewModule && (standsIn(path) || isInNewPackage))
      return { why: "a stand-in for what the verifier loads" };

    const original = this.#files.text(path) ?? "";
    if (this.reach.installs && LOCKFILE.test(path) && !reference.has(path)) {
      const sources = read()?.match(PACKAGE_SOURCE) ?? [];
      if (before && sources.some((source) => !original.includes(source)))
        return { why: "where packages come from" };
    }
    const shared = findSharedFile(path, this.#widestReach);
    if (!shared || (!before && reference.has(path) && !path.endsWith(".rs"))) return undefined;
    const edited = read();
    if (edited === undefined) {
      const isIdle = path.endsWith(".rs") && readInlineTests(original).length === 0;
      return isIdle || (reference.has(path) && reference.get(path) === undefined)
        ? undefined
        : { why: shared.part };
    }
    const text = shared.merge(original, edited, reference.get(path));
    return text === edited ? undefined : { why: shared.part, text };
  }

  /** All that is protected, for `--verify-only`. */
  list(): ProtectedPath[] {
    const rows = this.#files.own.flatMap((path) => {
      const hasPart =
        !path.endsWith(".rs") || readInlineTests(this.readText(path) ?? "").length > 0;
      const shared =
        hasPart && !this.#isAllowed(path) ? findSharedFile(path, this.#widestReach) : undefined;
      const why = this.#explain(path) ?? shared?.part ?? SUSPECTED[this.suspect(path) ?? "data"];
      return why && !this.packages.covers(path) ? [{ path, why }] : [];
    });
    const installed = this.#files
      .paths()
      .filter((path) => this.packages.covers(path) && !this.packages.covers(dirname(path)))
      .map((path) => ({ path: join(path, "/"), why: "an installed package" }));
    const unique = new Map([...rows, ...installed].map((row) => [row.path, row]));
    return [...unique.values()].sort((left, right) => (left.path < right.path ? -1 : 1));
  }

  /** A glob or a compiler may pick up a new file in a folder that holds only judges. */
  #suspectNew(path: string): Suspicion | undefined {
    const folder = dirname(path);
    if (folder === "." || !names.isCode(path) || isToolData(path)) return undefined;
    const others = this.#files.own.filter((each) => dirname(each) === folder && names.isCode(each));
    const mayJudge = (each: string): boolean =>
      this.isProtected(each) || this.suspect(each) === "script";
    if (others.length === 0 || names.isInSourceFolder(path) || !others.every(mayJudge))
      return undefined;
    return /\.(go|c)$/.test(path) ? "driver" : "script";
  }

  /** Whether a file's name, or its place in a command, leaves no need for a probe. */
  #isPlainJudge(path: string, isShell: boolean): boolean {
    const { words, commands } = this.reach;
    const name = basename(path);
    if (isShell) return names.isNamedAsJudge(path) && (words.has(name) || names.isTest(path));
    if (!words.has(name)) return false;
    if (names.isCode(path))
      return this.#suspects.get(path) === "driver" && names.isNamedAsJudge(path);
    if (names.isManifest(path) || names.isInSourceFolder(path) || names.isMakefile(path))
      return false;
    if (this.#files.text(path)?.startsWith("#!") || /^[tj]sconfig/.test(name)) return false;
    // A reference shows that data which it leaves alone is the question or the expected answer.
    if (this.#options.inputs.patch) return true;
    const comparisons = [...commands].join("\n").match(/\b(diff|cmp) [^;&|\n]*/g) ?? [];
    const isFile = (word: string): boolean => this.#files.isFile(word.replace(/["']/g, ""));
    return comparisons.some(
      (line) => line.includes(name) && line.split(" ").filter(isFile).length < 2,
    );
  }

  #isAllowed(path: string): boolean {
    return names.matchesAny(path, this.#options.inputs.build.verifier.allow);
  }

  #isFreeTestFile(path: string): boolean {
    const { reference, inputs } = this.#options;
    if (inputs.hidden?.tree.has(path)) return false;
    return (
      this.#isAllowed(path) ||
      (names.isTest(path) && reference.has(path) && !this.#files.entry(path))
    );
  }

  /** Why a whole file is protected, be it there or not. */
  #explain(path: string): string | undefined {
    const { inputs, reference } = this.#options;
    const exists = this.#files.entry(path) !== undefined;
    if (inputs.hidden?.tree.has(path) && this.#files.isFile(path)) return "a hidden file";
    if (this.#isAllowed(path)) return undefined;
    if (names.matchesAny(path, inputs.build.verifier.protect)) return "named in verifier.protect";
    if (isToolData(path) || this.packages?.covers(path)) return undefined;
    if (names.isTest(path) && exists) return "an existing test";
    if (reference.has(path)) return undefined;
    if (this.#judges.has(path)) return RUN_BY_VERIFIER;
    if (names.isTest(path)) return "an added test";
    const isShared = exists && names.isMakefile(path);
    return this.#config.test(path) && !isShared ? "runner config" : undefined;
  }
}
