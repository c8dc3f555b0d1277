import { basename, dirname, join } from "node:path";
import { asRecord } from "@pickled/system/internal";
import * as names from "./names.ts";
import type { Reach, Source } from "./reach.ts";
import * as signs from "./signs.ts";
import type { StartingFiles } from "./starting-files.ts";

/** A `front` passes on what other files give, and is the work for as long as it uses them. */
export type Role = "work" | "front" | "judge" | "unclear";

/** A file that the verifier reaches is a judge, unless it is plainly the product under test. */
export class Roles {
  readonly #files: StartingFiles;
  readonly #reach: Reach;
  readonly #hasReference: boolean;
  /** A reference shows the work, so what it leaves alone needs no benefit of the doubt. */
  readonly #doubt: Role;
  readonly #roles = new Map<string, Role>();
  readonly #fixed: Set<string>;
  readonly #code = new Map<string, Source>();
  readonly #users = new Map<string, Source[]>();
  readonly #reached: Set<Source>;
  readonly #tested: Set<string>;
  readonly #entries: string[];

  /** `changed` is what the reference changes. `fixed` is tests, config and what `protect` names. */
  constructor(files: StartingFiles, reach: Reach, changed: string[], fixed: string[]) {
    [this.#files, this.#reach, this.#fixed] = [files, reach, new Set(fixed)];
    this.#hasReference = changed.length > 0;
    this.#doubt = this.#hasReference ? "judge" : "unclear";
    for (const path of fixed) this.#roles.set(path, "judge");
    for (const path of changed) this.#roles.set(path, "work");
    this.#reached = new Set(reach.sources.values());
    for (const path of files.own) {
      this.#users.set(path, []);
      if (files.isProgramText(path))
        this.#code.set(path, reach.sources.get(path) ?? reach.read(path));
    }
    for (const source of new Set([...this.#reached, ...this.#code.values()]))
      for (const path of source.uses.keys()) this.#users.get(path)?.push(source);
    this.#tested = new Set(files.tests.map(names.readSubject));
    this.#entries = files.manifests.flatMap(([path, { bin, main }]) =>
      [main, bin, ...Object.values(asRecord(bin))].map((each) => join(path, "..", String(each))),
    );
  }

  find(path: string): Role {
    // Modules that load each other vouch for each other.
    if (!this.#roles.has(path)) this.#roles.set(path, "work").set(path, this.#sort(path));
    return this.#roles.get(path) as Role;
  }

  #sort(path: string): Role {
    const isEntry = this.#entries.includes(path) && !names.isInToolFolder(path);
    if (names.isManifest(path) || /(^|\/)(src|bin)\/cli\./.test(path)) return "work";
    if (isEntry && !names.isNamedAsJudge(path)) return "work";
    const [self, users = []] = [this.#code.get(path), this.#users.get(path)];
    const callers = users.filter((user) => this.#reached.has(user));
    const isCompiled = names.COMPILED.test(path);
    const isImported = users.some(({ uses }) => uses.get(path) === "import");
    if (self && (isCompiled ? /\bmain\s*\(/i.test(self.text) : !isImported))
      return callers.length > 0 ? this.#sortProgram(self, callers) : this.#sortIdleProgram(self);
    if (isCompiled || users.some((user) => this.#isProduct(user))) return "work";
    if (callers.length === 0) return !self && names.isNamedAsHelper(path) ? this.#doubt : "work";
    return self ? this.#sortModule(self, callers) : this.#sortData(path, callers);
  }

  /** A program that nothing names may still be run, by a name that the verifier computes. */
  #sortIdleProgram(self: Source): Role {
    if (this.#files.isInSource(self.path) || /\bexports?\b/.test(self.text)) return "work";
    const mayBeListed = this.#reach.words.has("xargs") && signs.mayFail(self);
    return names.isNamedAsJudge(self.path) || mayBeListed ? "judge" : "work";
  }

  #sortProgram(self: Source, callers: Source[]): Role {
    const { path, uses } = self;
    const steps = this.#listSteps(path, callers).map(({ text }) => text);
    if (steps.length > 0 && steps.every((step) => signs.ONLY_READS.test(step))) return "work";
    // The product answers what it is asked, where a judge has its questions built in.
    const isAsked = signs.takesInput(self);
    if (isAsked && callers.some((each) => !each.isShell && signs.mayFail(each))) return "work";
    if (names.isNamedAsJudge(path)) return "judge";
    const isExamined = this.#isExamined(self, callers, steps);
    const checks = signs.asserts(self) || steps.some((step) => signs.WANTS_VERDICT.test(step));
    if (isAsked && isExamined) return checks && this.#usesCode(self) ? this.#doubt : "work";
    const isInSource = this.#files.isInSource(path);
    if (checks && (this.#usesCode(self) || (uses.size > 0 && !isInSource))) return "judge";
    const liesWithProduct = isInSource || names.isEntryPoint(path);
    const isGenerator = isExamined && !this.#usesCode(self) && !signs.mayFail(self);
    const isTool = names.isInToolFolder(path) && !isGenerator;
    if (!liesWithProduct && (this.#hasReference || isTool)) return "judge";
    if (isExamined) return uses.size > 0 && !names.COMPILED.test(path) ? "front" : "work";
    const answersScript = isAsked && callers.some((each) => each.path !== "");
    if (!liesWithProduct) return signs.mayFail(self) && !answersScript ? "judge" : "unclear";
    if (this.#isGate(self)) return isAsked || names.isEntryPoint(path) ? this.#doubt : "judge";
    return this.#hasReference && uses.size > 0 ? "front" : "work";
  }

  /** Whether something looks at what a program prints or leaves behind. */
  #isExamined(self: Source, callers: Source[], steps: string[]): boolean {
    const { path, text } = self;
    const isRead = (step: string): boolean =>
      signs.SENDS_OUTPUT.test(step) || !!signs.CAPTURED.exec(step)?.[0].includes(basename(path));
    // What a compiler makes is run under another name.
    if (names.COMPILED.test(path))
      return signs.takesInput(self) || (!signs.mayFail(self) && /print|puts|cout/i.test(text));
    const onlyPrepares =
      !signs.mayFail(self) &&
      !this.#usesCode(self) &&
      callers.some(({ uses }) => [...uses.keys()].some(names.isNamedAsJudge));
    return (
      onlyPrepares ||
      steps.some(isRead) ||
      callers.some((each) => !each.isShell && signs.READS_OUTPUT.test(each.text)) ||
      (signs.WRITES.test(text) && !signs.asserts(self))
    );
  }

  /** Whether a program that lies with the product sets its exit code by what other files do. */
  #isGate(self: Source): boolean {
    const { path, text, uses } = self;
    if (uses.size > 0 && names.JUDGE_NAME.test(path)) return true;
    if ([...uses.keys()].some((each) => this.#checksOthers(each))) return true;
    const mayFail = names.COMPILED.test(path) || signs.mayFail(self);
    return this.#usesCode(self) && (names.isEntryPoint(path) ? /exit\(.*[?=]/.test(text) : mayFail);
  }

  #sortModule(self: Source, callers: Source[]): Role {
    const { path } = self;
    const isHelper = names.isNamedAsHelper(path) || names.isInToolFolder(path);
    const isInSource =
      this.#files.isInSource(path) && !(path.startsWith("lib/") && this.#files.tree.has("src"));
    // Something must give the verdict.
    const mayJudge = this.#checksOthers(path) || (!isInSource && (isHelper || signs.mayFail(self)));
    if (mayJudge && !callers.some((each) => signs.mayFail(each) || names.isTest(each.path)))
      return "judge";
    if (names.isEntryPoint(path)) return "work";
    if (this.#tested.has(basename(names.toModule(path))) || (isInSource && !isHelper))
      return "work";
    const isSubject = (caller: Source): boolean =>
      isHelper ? this.#listRivals(path, caller).length === 0 : this.#isSubject(self, caller);
    if (callers.some((each) => !/\.config\.|rc\./.test(each.path) && isSubject(each)))
      return "work";
    return signs.asserts(self) || (isHelper && !isInSource) ? "judge" : this.#doubt;
  }

  /** Whether a caller tests a module, and does not use it to test another. */
  #isSubject(self: Source, caller: Source): boolean {
    const rivals = this.#listRivals(self.path, caller).flatMap(
      (path) => this.#code.get(path)?.text ?? [],
    );
    if (rivals.length === 0) return true;
    const own = new Set(self.text.match(signs.DEFINITION));
    const theirs = new Set(rivals.join("\n").match(signs.DEFINITION));
    const module = basename(names.toModule(self.path)).replace(/\W/g, ".");
    const bareCall = new RegExp(`(?<=(^|[;{])\\s*(await )?(${module}\\.)?)\\w+(?=\\()`, "gm");
    const tests = caller.text.split(/\bdef test|\b(?:test|it)\(/).slice(1);
    return tests.concat(caller.text.match(signs.KNOWN_ANSWER) ?? []).some((test) => {
      const words = test.split(/\W+/);
      if (!words.some((word) => own.has(word))) return false;
      if (!words.some((word) => theirs.has(word) && !own.has(word))) return true;
      // A function that is called for no value, and can fail, may be a check.
      const mayCheck = signs.mayFail(self) && test.match(bareCall)?.some((name) => own.has(name));
      return !mayCheck && signs.HOLDS_LOGIC.test(self.text) && signs.expectsOnlyConstants(test);
    });
  }

  #sortData(path: string, callers: Source[]): Role {
    const isAlone = (caller: Source): boolean => {
      const isAlike = (each: string): boolean =>
        !this.#code.has(each) &&
        (/\.(html|css)$/.test(path) ||
          (dirname(each) === dirname(path) && caller.uses.get(each) === "pattern"));
      const rivals = this.#listRivals(path, caller);
      return rivals.length > 0 ? rivals.every(isAlike) : !this.#hasReference;
    };
    if (callers.every(isAlone)) return "work";
    if (names.isNamedAsHelper(path)) return "judge";
    const steps = this.#listSteps(path, callers);
    if (steps.every(({ text, uses }) => signs.SEARCHES_FOR_CONSTANT.test(text) && uses.size === 1))
      return "work";
    if (steps.some(({ text }) => signs.COMPARES_OUTPUT.test(text))) return "judge";
    // A shell that does more than search a page may be running its examples.
    const holdsExamples =
      path.endsWith(".md") &&
      callers.some((each) => each.path && each.isShell && this.#usesCode(each));
    const isSettings = names.SETTINGS_OR_DOCS.test(path) && !holdsExamples;
    return isSettings && !this.#hasReference ? "work" : this.#doubt;
  }

  /** A script that nothing runs, such as one that writes the expected values, is no product. */
  #isProduct(user: Source): boolean {
    const { path } = user;
    if (!path || names.isMakefile(path)) return false;
    const isLive = this.#reached.has(user) || this.#files.isInSource(path);
    if (!(isLive || names.isEntryPoint(path) || names.COMPILED.test(path))) return false;
    return ["work", "front"].includes(this.find(path));
  }

  #usesCode({ path, uses }: Source): boolean {
    return names.COMPILED.test(path) || [...uses.keys()].some((each) => this.#code.has(each));
  }

  #checksOthers(path: string): boolean {
    const source = this.#code.get(path);
    return (
      !!source && !names.COMPILED.test(path) && signs.asserts(source) && this.#usesCode(source)
    );
  }

  /** The shell commands that name a file. A caller in another language gives an empty one. */
  #listSteps(path: string, callers: Source[]): Source[] {
    const name = basename(path);
    return callers.flatMap(({ text, isShell }) => {
      if (!isShell) return this.#reach.read("", "");
      return text
        .split(/\n|;|&&|\|\|/)
        .filter((step) => step.includes(name) || !text.includes(name))
        .map((step) => this.#reach.read("", step))
        .filter(({ uses }) => uses.has(path));
    });
  }

  /** What else a caller may be testing. */
  #listRivals(path: string, { uses }: Source): string[] {
    return [...uses.keys()].filter((each) => {
      if (each === path || this.#code.get(path)?.uses.has(each) || this.#fixed.has(each))
        return false;
      if (names.isNamedAsHelper(each) || names.isManifest(each) || /schema\./.test(each))
        return false;
      return !this.#code.has(each) || uses.get(each) === "import" || this.find(each) !== "judge";
    });
  }
}
