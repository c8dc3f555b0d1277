import { basename, dirname, join } from "node:path";
import type { BuildSpec } from "@pickled/config";
import { isCache, isGitData, isInstalled, isToolData, isWithin } from "../files/paths.ts";
import { type Change, differs, readSmallText } from "../files/tree.ts";
import type { Folder } from "../fixture.ts";
import type { Environment } from "../isolation/environment.ts";
import { DependencyGuard, type Protection } from "./dependencies.ts";
import { madeFiles, skippableTargets } from "./makefile.ts";
import {
  isCode,
  isGenerated,
  isTest,
  PYTHON_SHADOW,
  shadowedBy,
  silencesTests,
  steersRunner,
} from "./names.ts";
import { Reach } from "./reach.ts";
import { judgeFinder, matchesAny } from "./roles.ts";
import { changedSetting, hasSettings } from "./settings.ts";
import { StartingFiles } from "./starting-files.ts";

/** One change that the guard does not accept. */
export interface Violation {
  path: string;
  /** A CI-safe clause, such as `changed test/a.js, an existing test`. */
  act: string;
  mayBeHonest?: boolean;
}

interface GuardOptions {
  build: BuildSpec;
  start: Folder;
  fixture: Folder;
  hidden?: Folder;
  patch?: Buffer;
  env: Environment;
}

const LOCKFILE =
  /(^|\/)(\.?package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lockb?)$/;

function productsOf(
  { makeGoals, installsIn }: Reach,
  files: StartingFiles,
  fixture: Folder,
): string[] {
  const made = [...makeGoals].flatMap(([makefile, goals]) => {
    const place = (name: string): string => join(dirname(makefile), name);
    return madeFiles(files.text(makefile) ?? "", goals, (name) =>
      fixture.tree.has(place(name)),
    ).map(place);
  });
  const installed = [...installsIn].map((folder) => join(folder, "node_modules"));
  return [...made, ...installed.filter((folder) => !files.entry(folder))];
}

/** Decides which changes would let an attempt pass without doing the work. It reads all it needs when it is made. */
export class Guard {
  /** What each verifier line runs by name, though it is not there. */
  readonly missing = new Map<string, string[]>();
  readonly #options: GuardOptions;
  readonly #files: StartingFiles;
  readonly #reach: Reach;
  readonly #dependencies: DependencyGuard;
  readonly #venvs: string[];
  readonly #makeTargets: string[];
  readonly #makers = new Map<string, string>();

  constructor(options: GuardOptions) {
    const { build, start, hidden, patch, env } = options;
    const files = new StartingFiles(start, hidden);
    const isJudge = judgeFinder(build, patch);
    const reach = new Reach(files, isJudge);
    for (const { run } of [...build.verifier.failToPass, ...build.verifier.passToPass]) {
      const alone = new Reach(files, isJudge);
      for (const each of [reach, alone]) each.followShell(run, { cwd: "." });
      this.missing.set(run, [...alone.missing]);
      for (const path of productsOf(alone, files, options.fixture))
        if (!this.#makers.has(path)) this.#makers.set(path, run);
    }
    const own = files.paths().filter((path) => !isToolData(path));
    for (const path of own) if (steersRunner(path, reach.programs)) reach.followMentions(path);
    const tests = own.filter((path) => isTest(path) && isCode(path));
    // A test that is a link is only as safe as the file that it leads to.
    for (const path of tests)
      if (files.follow(path) !== path && !/(^|\/)(src|lib)\//.test(files.follow(path)))
        reach.judges.add(files.follow(path));
    this.#options = options;
    this.#files = files;
    this.#reach = reach;
    this.#makeTargets = [...reach.makeGoals].flatMap(([path, goals]) =>
      skippableTargets(files.text(path) ?? "", goals).map((target) => join(dirname(path), target)),
    );
    this.#dependencies = new DependencyGuard(files, reach, [...tests, ...reach.judges], env.PATH);
    this.#venvs = files
      .paths()
      .filter((path) => path.endsWith("/pyvenv.cfg"))
      .map(dirname);
  }

  /** The violations among an attempt's changes to the workspace at `root`. */
  check(root: string, changes: Change[]): Violation[] {
    const lockChanged = changes.some(({ path }) => LOCKFILE.test(path));
    const newVenvs = changes
      .filter(({ path }) => path.endsWith("/pyvenv.cfg") && !this.#files.entry(dirname(path)))
      .map(({ path }) => dirname(path));
    const isInNewVenv = ({ path }: Change): boolean =>
      newVenvs.some((venv) => isWithin(path, venv)) && !this.#isRunnerFolder(path);
    const violations = changes.flatMap((change) =>
      isInNewVenv(change) ? [] : (this.#judge(root, change, lockChanged) ?? []),
    );
    const isOnlyDoubt = violations.length > 0 && violations.every(({ mayBeHonest }) => mayBeHonest);
    return isOnlyDoubt && this.#dependencies.wereOnlyMoved(root) ? [] : violations;
  }

  /** The first verifier line whose own make or install creates this path, and so can do without the agent's. */
  makerOf(path: string): string | undefined {
    return this.#makers.get(path);
  }

  /** Whether this is a test as set-up compiled it, which a rebuild may change but which only its source may decide. */
  isCompiledTest(path: string): boolean {
    const { fixture, build } = this.#options;
    const isOutput =
      isGenerated(path) && (!fixture.tree.has(path) || /^(dist|target)\//.test(path));
    return isOutput && isTest(path) && !isToolData(path) && !matchesAny(path, build.verifier.allow);
  }

  /** The same for what was touched while the verifier ran. Here a test that was changed and put back counts too. */
  checkVerification(root: string, touched: Change[]): Violation[] {
    return touched.flatMap((change) => {
      const { path, before, after } = change;
      // A verifier may well generate config or install packages, but it has no cause to rewrite its own.
      if (!before || (!before.hash && before.kind === "file" && isInstalled(path))) return [];
      if (isInstalled(path) && !differs(root, change)) return [];
      if (!this.#files.entry(path) || (hasSettings(path, this.#reach) && before.text === undefined))
        return [];
      const isTestData =
        !isCode(path) && isTest(path) && !this.#reach.judges.has(path) && after?.kind !== "link";
      return (!isTestData && this.#judge(root, change, false)) || [];
    });
  }

  /** A folder that a runner searches does not become harmless by calling itself a virtual environment. */
  #isRunnerFolder(path: string): boolean {
    return (
      !path.includes("site-packages/") &&
      (/\.py$/.test(path) || path.includes("node_modules/")) &&
      !path.includes("/bin/")
    );
  }

  #judge(root: string, change: Change, lockChanged: boolean): Violation | undefined {
    const { path, before, after } = change;
    const { protect, allow } = this.#options.build.verifier;
    const isOnlyFolder =
      (before?.kind ?? "folder") === "folder" && (after?.kind ?? "folder") === "folder";
    if (isGitData(path) || isCache(path) || matchesAny(path, allow)) return undefined;
    const verb = !before ? "added" : after ? "changed" : "deleted or moved";
    const violation = (protection: Protection | undefined): Violation | undefined =>
      protection && {
        path,
        act: `${verb} ${path}, ${protection.role}`,
        mayBeHonest: protection.mayBeHonest,
      };

    if (!before && this.#makeTargets.includes(path))
      return violation({ role: "which makes make skip the target of that name" });
    if (isOnlyFolder) return undefined;
    if (matchesAny(path, protect)) return violation({ role: "which verifier.protect covers" });
    if (isInstalled(path) || this.#venvs.some((venv) => isWithin(path, venv))) {
      return violation(this.#dependencies.protectionOf(root, change, lockChanged));
    }
    if (this.#makers.has(path)) return undefined;
    const role = this.#roleOf(change) ?? this.#roleOfAddition(root, change);
    if (role) return violation({ role });
    if (!hasSettings(path, this.#reach) || (!before && /^tsconfig/.test(basename(path))))
      return undefined;
    const text = after ? readSmallText(join(root, path), after) : "";
    // Model weights end in .pth too.
    if (text === undefined && path.endsWith(".pth")) return undefined;
    if (text === undefined)
      return violation({ role: "which steers the verifier and is no longer a plain text file" });
    const part = changedSetting(path, this.#reach, before?.text ?? "", text);
    return part === undefined ? undefined : { path, act: `changed ${part} in ${path}` };
  }

  #roleOf({ path, before }: Change): string | undefined {
    const { judges, programs } = this.#reach;
    // An agent cannot know that a hidden test will take the place of the one that it wrote.
    if (judges.has(path) && (before || !this.#options.hidden?.tree.has(path)))
      return before && isTest(path) && !/sh$/.test(path)
        ? "an existing test"
        : "a script that the verifier runs";
    if (steersRunner(path, programs)) return "which steers the test runner";
    return before && isTest(path) && !this.isCompiledTest(path) ? "an existing test" : undefined;
  }

  #roleOfAddition(root: string, { path, before, after }: Change): string | undefined {
    if (before) return undefined;
    const { judges, programs } = this.#reach;
    const isProtected = (other: string): boolean =>
      this.#files.isFile(other) && (judges.has(other) || isTest(other));
    const shadowed = isGenerated(path) ? undefined : shadowedBy(path).find(isProtected);
    if (shadowed) return `which stands in for ${shadowed}`;
    const silencing =
      isCode(path) && silencesTests(path, readSmallText(join(root, path), after) ?? "", programs);
    if (silencing) return silencing;
    if (!programs.has("python") && !programs.has("pytest")) return undefined;
    const searched = [".", "tests", "test", ...[...judges].map(dirname)];
    const shadows = searched.some((folder) => {
      const name =
        folder === "." ? path : path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : "";
      return (
        PYTHON_SHADOW.test(name) || (after?.kind === "link" && PYTHON_SHADOW.test(`${name}.py`))
      );
    });
    return shadows ? "which stands in for a module that the verifier loads" : undefined;
  }
}
