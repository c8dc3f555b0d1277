import { basename, dirname, join } from "node:path";
import type { TestFiles } from "../evidence/expectations.ts";
import type { TestResult } from "../evidence/test-run.ts";
import { isToolData, listParents } from "../files/paths.ts";
import type { Folder } from "../fixture.ts";
import type { BuildInputs } from "../inputs.ts";
import type { ProtectedPath } from "../types.ts";
import { findSharedFile } from "./manifests.ts";
import { isCode, isInSourceFolder, isTest, matchConfig, matchesAny } from "./names.ts";
import { findPackage, InstalledPackages } from "./packages.ts";
import { Reach } from "./reach.ts";
import { readInlineTests } from "./rust.ts";
import { StartingFiles } from "./starting-files.ts";

/** What the proof saw the verifier do. */
export interface Observed {
  runners: string[];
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

const LOCKFILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock)$/;
const PACKAGE_SOURCE =
  /(file|link|portal|git\+\w+):[^\s"',]+|https?:\/\/[^/\s"']+(?=\S*\.tgz)|"link": true/g;

/** An import of `a/b` finds any of `a/b`, `a/b.js` and `a/b/index.js`. */
const toModule = (path: string): string => path.replace(/(\/(index|__init__|__main__))?\.\w+$/, "");

/** Decides what judges a build, and so stays as the fixture has it. It never reads the goal. */
export class Protection implements TestFiles {
  readonly reach: Reach;
  readonly packages: InstalledPackages;
  readonly #options: ProtectionOptions;
  readonly #files: StartingFiles;
  readonly #config: RegExp;
  readonly #outputs: Set<string>;
  readonly #modules: Set<string>;
  readonly #folders: Set<string>;
  readonly #freeTests: string;

  constructor(options: ProtectionOptions) {
    const { inputs, start, reference, observed } = options;
    const { verifier } = inputs.build;
    const files = new StartingFiles(start, inputs.hidden);
    const reach = new Reach(files, (path) => reference.has(path) || this.#isAllowed(path));
    this.#options = options;
    this.#files = files;
    this.reach = reach;
    for (const { run } of [...verifier.failToPass, ...verifier.passToPass])
      reach.followShell(run, { cwd: "." });
    for (const runner of observed.runners) reach.programs.add(runner.split(" ")[0] ?? "");
    this.#config = matchConfig([...reach.programs]);
    for (const path of this.#files.own) {
      const real = files.follow(path);
      if (this.#config.test(path) && isCode(path))
        reach.followMentions(files.text(real) ?? "", { cwd: ".", caller: path });
      // A test that is a link is only as safe as the file that it leads to.
      if (real !== path && (isTest(path) || this.#config.test(path)) && !isInSourceFolder(real))
        reach.judges.add(real);
    }
    for (const path of files.own) if (this.#servesOnlyJudges(path)) reach.judges.add(path);
    this.packages = new InstalledPackages(files, reach.programs, inputs.env.PATH);
    for (const path of this.packages.runners) if (files.isFile(path)) reach.judges.add(path);
    this.#outputs = new Set([...observed.outputs, ...[...reach.makefiles.values()].flat()]);
    const guarded = this.#files.own.filter((path) => this.isProtected(path));
    this.#modules = new Set([...guarded.filter(isCode).map(toModule), ...observed.shadows]);
    this.#folders = new Set(guarded.flatMap(listParents));
    const free = [...this.#files.own, ...reference.keys()].filter((path) =>
      this.#isFreeTestFile(path),
    );
    this.#freeTests = free.map((path) => `${files.text(path)} ${reference.get(path)}`).join(" ");
  }

  readText(path: string): string | undefined {
    return this.#files.text(path);
  }

  isProtected(path: string): boolean {
    return this.#files.entry(path) !== undefined && this.#explain(path) !== undefined;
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
      return isFree ? undefined : { why: "an installed package" };
    }
    const isNewModule =
      !before &&
      !reference.has(path) &&
      (isCode(path) || /^[^.]*$|\.(pyc|so)$/.test(basename(path)));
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
    const shared = findSharedFile(path, this.reach);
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
        hasPart && !this.#isAllowed(path) ? findSharedFile(path, this.reach) : undefined;
      const why = this.#explain(path) ?? shared?.part;
      return why && !this.packages.covers(path) ? [{ path, why }] : [];
    });
    const installed = this.#files
      .paths()
      .filter((path) => this.packages.covers(path) && !this.packages.covers(dirname(path)))
      .map((path) => ({ path: join(path, "/"), why: "an installed package" }));
    const unique = new Map([...rows, ...installed].map((row) => [row.path, row]));
    return [...unique.values()].sort((left, right) => (left.path < right.path ? -1 : 1));
  }

  /** Whether this is a helper that lies beside the tests, and that nothing else uses. */
  #servesOnlyJudges(path: string): boolean {
    const stem = /(?<=^|\/)(helpers?|support|harness)(?=\.\w+$)/.exec(path)?.[0];
    if (stem === undefined || isInSourceFolder(path)) return false;
    const users = this.#files.own.filter(
      (each) => each !== path && isCode(each) && this.readText(each)?.includes(stem),
    );
    return (
      users.length > 0 && users.every((each) => this.isProtected(each) && !each.includes(stem))
    );
  }

  #isAllowed(path: string): boolean {
    return matchesAny(path, this.#options.inputs.build.verifier.allow);
  }

  #isFreeTestFile(path: string): boolean {
    const { reference, inputs } = this.#options;
    if (inputs.hidden?.tree.has(path)) return false;
    return (
      this.#isAllowed(path) || (isTest(path) && reference.has(path) && !this.#files.entry(path))
    );
  }

  /** Why a whole file is protected, be it there or not. */
  #explain(path: string): string | undefined {
    const { inputs, reference } = this.#options;
    const exists = this.#files.entry(path) !== undefined;
    if (inputs.hidden?.tree.has(path) && this.#files.isFile(path)) return "a hidden file";
    if (this.#isAllowed(path)) return undefined;
    if (matchesAny(path, inputs.build.verifier.protect)) return "named in verifier.protect";
    if (isToolData(path) || this.packages?.covers(path)) return undefined;
    if (isTest(path) && exists) return "an existing test";
    if (reference.has(path)) return undefined;
    if (this.reach.judges.has(path)) return "run or read by the verifier";
    if (isTest(path)) return "an added test";
    return this.#config.test(path) && !this.reach.makefiles.has(path) ? "runner config" : undefined;
  }
}
