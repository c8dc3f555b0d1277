import { basename, dirname, join } from "node:path";
import { asRecord } from "@pickled/system/internal";
import { minimatch } from "minimatch";
import { isInstalled, listParents } from "../files/paths.ts";
import { readMakefile } from "./makefile.ts";
import * as names from "./names.ts";
import { parseShell, type ShellCommand } from "./shell.ts";
import { parseManifest, type StartingFiles } from "./starting-files.ts";

interface Use {
  cwd: string;
  /** The script that runs it, where that is no verifier line, package script or recipe. */
  caller?: string;
  /** Whether something else judges what it prints or serves. */
  watched?: boolean;
}

const PRELOAD = /^(\.|source|-r|--(require|import|preload|\S*(loader|reporter|config|setup)\S*))$/;
const NOT_A_TEST = /^--\S*(cov|include|exclude|ignore|watch|dir|root|source)/i;
const ACROSS_PACKAGES =
  /^(turbo|lerna|nx|-[rwFC]|-ws|-*(recursive|workspaces?|filter|prefix|dir|cwd))$/;
const ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", ".py", "/index.js", "/__main__.py"];

/** The words in a program's strings, and the modules that it imports. */
const listMentions = (text: string): string[] =>
  [...text.matchAll(/["'`]([^"'`\n]{1,200})["'`]|^\s*(?:from|import) +([\w.]+)/gm)].flatMap(
    ([, quoted, module = ""]) =>
      quoted?.replace("<rootDir>/", "").split(" ") ?? module.replaceAll(".", "/"),
  );

/** `cat go.sh | sh` and `eval "$(cat go.sh)"` run the file, as `sh go.sh` does. */
function runCatAsScript(commands: ShellCommand[]): ShellCommand[] {
  const evaluates = commands.some(({ words }) => /(^eval|sh -\w*c) \$_$/.test(words.join(" ")));
  return commands.flatMap((command, index) => {
    const [program, ...files] = command.words;
    if (program !== "cat" || !command.captured) return command;
    const [next = "", ...options] = commands[index + 1]?.words ?? [];
    const readsInput = options.every((word) => word.startsWith("-"));
    if (!evaluates && !(readsInput && names.INTERPRETER.test(basename(next)))) return command;
    return files.map((file) => ({ words: ["sh", file], captured: false }));
  });
}

/** `find steps -name "*.js" | xargs node`, or with `-exec`, runs each file that it finds. */
function runFoundFiles(command: ShellCommand, index: number, all: ShellCommand[]): ShellCommand {
  const [program, folder = ".", ...rest] = command.words;
  if (program !== "find") return command;
  const next = all[index + 1]?.words ?? [];
  const runner = next[0] === "xargs" ? next : rest.includes("-exec") ? rest : [];
  const runs = runner.some((word) => names.INTERPRETER.test(word) || names.TEST_RUNNER.test(word));
  if (!runs || runner.some((word) => names.READER.test(word))) return command;
  const name = rest.find((_word, at) => rest[at - 1] === "-name") ?? "*";
  return { words: ["sh", join(folder, "**", name)], captured: false };
}

/** Follows verifier lines through package scripts, recipes and scripts, and notes what they run. */
export class Reach {
  readonly judges = new Set<string>();
  readonly packageScripts = new Set<string>();
  readonly programs = new Set<string>();
  /** Each makefile, with the files that its rules make. */
  readonly makefiles = new Map<string, string[]>();
  /** Files that a line runs by name, but that are not there. */
  readonly missing = new Set<string>();
  readonly #files: StartingFiles;
  readonly #isFreed: (path: string) => boolean;
  readonly #seen = new Set<string>();

  constructor(files: StartingFiles, isFreed: (path: string) => boolean) {
    this.#files = files;
    this.#isFreed = isFreed;
  }

  /** Whether the verifier installs Node packages itself. */
  get installs(): boolean {
    return this.packageScripts.has("postinstall");
  }

  followShell(text: string, use: Use): void {
    let { cwd } = use;
    for (const { words, captured } of runCatAsScript(parseShell(text).map(runFoundFiles))) {
      const [program, folder = ""] = words;
      const split = words.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
      if (program === "cd") cwd = /[$~]|^\//.test(folder) ? cwd : join(cwd, folder);
      else this.#followCommand(split, { ...use, cwd, watched: captured || use.watched });
    }
    // However it comes to be run or compiled, a file with such a name judges.
    for (const word of text.match(/[\w./-]+\.(sh|bash|c|cc|cpp|o)\b/g) ?? []) {
      const path = this.#find(word.replace(/\.o$/, ".c"), use);
      if (path && names.isNamedAsJudge(path)) this.#protect(path, use);
    }
  }

  /** Notes the programs and helpers that a script or a runner's config names or imports. */
  followMentions(text: string, use: Use): void {
    for (const word of listMentions(text)) {
      if (names.INTERPRETER.test(word) || names.TEST_RUNNER.test(word)) this.programs.add(word);
      const path = this.#find(word, use);
      if (path && names.isCode(path) && names.isNamedAsHelper(path)) this.#protect(path, use);
    }
    for (const [, line = ""] of text.matchAll(/["'`]((?:npm|pnpm|yarn|make|(?:ba)?sh) [^"'`\n]+)/g))
      this.followShell(line, use);
  }

  /**
   * No list of wrappers is complete, so every word counts until the program that is run is found.
   */
  #followCommand(words: string[], use: Use): void {
    let isInterpreted = false;
    let isShell = false;
    for (const [index, word] of words.entries()) {
      const [before = "", name, rest] = [words[index - 1], basename(word), words.slice(index + 1)];
      const isPath = /[./]/.test(word) || (isInterpreted && !names.READER.test(word));
      const path = isPath
        ? this.#find(before === "-m" ? word.replaceAll(".", "/") : word, use)
        : undefined;
      this.programs.add(name);
      isInterpreted ||= names.INTERPRETER.test(name);
      if (names.INTERPRETER.test(name) || /^\w*sh$/.test(name)) isShell = name.endsWith("sh");
      if (names.PACKAGE_MANAGER.test(word)) this.#followScripts(words.slice(index), use);
      if (path && PRELOAD.test(before)) {
        // A shell judge often keeps its own functions in `lib/`.
        const isSourced = /^(\.|source)$/.test(before) && !/(^|\/)src\//.test(path);
        const isHelper = isSourced || names.isNamedAsHelper(path) || /setup/i.test(path);
        if (isHelper || !names.isInSourceFolder(path)) this.#protect(path, use);
      } else if (names.TEST_RUNNER.test(name) || /^(bun|deno) test$/.test(`${before} ${word}`)) {
        this.#followTests(path ? [word, ...rest] : rest, use);
        break;
      } else if (path && !isInstalled(path) && (isInterpreted || this.#isRunnable(path))) {
        // A product's arguments are its data. A judge may run its own.
        if (this.#isProduct(path, use, rest.length > 0)) break;
        this.#protect(path, use);
      } else if (/^g?make$/.test(name)) this.#followMake(rest, use);
      else if (/^(diff|cmp)$/.test(word)) this.#followComparison(rest, use);
      else if (/\s/.test(word) && /^-[ecp]$/.test(before) && !isShell)
        this.followMentions(word, use);
      else if (/\s/.test(word)) this.followShell(word, use);
      else if (word.includes("*") && !NOT_A_TEST.test(before)) this.#followTests([word], use);
      else if (!path && (names.isCode(word) || (index === 0 && word.includes("/"))))
        this.#miss(word, use);
      if (names.READER.test(word)) break;
    }
  }

  /** All that a test runner is given is a test, but for source files. */
  #followTests(args: string[], use: Use): void {
    for (const [index, word] of args.entries()) {
      if (word.startsWith("-") || NOT_A_TEST.test(args[index - 1] ?? "")) continue;
      const pattern = join(use.cwd, word.replace(/^.*\$[^/]*\//, ""));
      // pytest picks the tests out of a folder, where Mocha runs all of it.
      const isBelow = (path: string): boolean =>
        !path.endsWith(".py") && path.startsWith(join(pattern, "/"));
      const matches = (path: string): boolean =>
        names.isCode(path) && (isBelow(path) || (word.includes("*") && minimatch(path, pattern)));
      const named = this.#find(word, use);
      for (const path of named ? [named] : this.#files.own.filter(matches))
        if (names.isTest(path) || !names.isInSourceFolder(path)) this.#protect(path, use);
      if (!named && names.isCode(word)) this.#miss(word, use);
    }
  }

  /** Where one side of a comparison is made on the spot, the other is the expected output. */
  #followComparison(args: string[], use: Use): void {
    const [expected, other] = args.flatMap((word) => this.#find(word, use) ?? []);
    if (expected && !other && !names.isCode(expected)) this.#protect(expected, use);
  }

  #followScripts(command: string[], use: Use): void {
    const words = command.map((word) => word.replace(/^npm:/, "").replace(/^(t|tst)$/, "test"));
    const installs = words.some((word) => /^(ci|i|install)$/.test(word)) || words.join() === "yarn";
    const all = this.#files.own.filter((path) => basename(path) === "package.json");
    const above = [use.cwd, ...listParents(use.cwd)].map((folder) => join(folder, "package.json"));
    const nearest = above.filter((path) => all.includes(path)).slice(0, 1);
    for (const manifest of words.some((word) => ACROSS_PACKAGES.test(word)) ? all : nearest) {
      const scripts = asRecord(parseManifest(this.#files.text(manifest)).scripts);
      const called = Object.keys(scripts).filter((name) =>
        words.some((word) => minimatch(name, word)),
      );
      for (const name of installs ? [...called, "install", "prepare"] : called) {
        for (const each of [`pre${name}`, name, `post${name}`]) {
          this.packageScripts.add(each);
          if (typeof scripts[each] === "string" && this.#isNew(manifest, each))
            this.followShell(scripts[each], { cwd: dirname(manifest), watched: use.watched });
        }
      }
    }
  }

  #followMake(args: string[], use: Use): void {
    const after = (flag: RegExp): string | undefined =>
      args.find((_word, index) => flag.test(args[index - 1] ?? ""));
    const [folder, file] = [after(/^(-C|--directory)$/), after(/^(-f|--file)$/)];
    const cwd = join(use.cwd, folder ?? ".");
    const goals = args.filter((word) => !/^-|=|^\d+$/.test(word) && ![folder, file].includes(word));
    const path = (file ? [file] : ["GNUmakefile", "makefile", "Makefile"])
      .map((name) => join(cwd, name))
      .find((each) => this.#files.isFile(each));
    if (!path || !this.#isNew(path, goals)) return;
    const { recipes, targets, includes } = readMakefile(this.#files.text(path) ?? "", goals);
    const made = targets.map((target) => join(cwd, target));
    this.makefiles.set(path, [...(this.makefiles.get(path) ?? []), ...made]);
    for (const name of includes) this.makefiles.set(join(cwd, name), []);
    for (const recipe of recipes) this.followShell(recipe, { cwd });
  }

  /** Whether a script is plainly what is under test. */
  #isProduct(path: string, use: Use, hasArguments: boolean): boolean {
    const { bin, main } = parseManifest(this.#files.text("package.json"));
    const entries = [main, bin, ...Object.values(asRecord(bin))];
    if (entries.some((entry) => typeof entry === "string" && join(entry) === path)) return true;
    if (names.isNamedAsJudge(path)) return false;
    if (names.isInSourceFolder(path)) return true;
    if (names.isNamedAsHelper(path)) return false;
    if (names.isEntryPoint(path)) return true;
    if (!use.watched && !(use.caller && hasArguments)) return false;
    if (path.startsWith("bin/") || (use.caller && !path.endsWith("sh"))) return true;
    // A judge has to look at something, so a script that names no other file is not one.
    const text = this.#files.text(path) ?? "";
    const words = [...listMentions(text), ...(text.match(/[\w./-]+\.\w+/g) ?? [])];
    return words.every((word) => (this.#find(word, { ...use, caller: path }) ?? path) === path);
  }

  #isRunnable(path: string): boolean {
    return (
      names.isCode(path) || (this.#files.text(this.#files.follow(path)) ?? "").startsWith("#!")
    );
  }

  #protect(path: string, { cwd }: Use): void {
    if (isInstalled(path) || !this.#isNew(path, cwd)) return;
    if (this.#isFreed(path) && !names.isTest(path)) return;
    const real = this.#files.follow(path);
    this.judges.add(path).add(real);
    const text = this.#files.text(real) ?? "";
    const shebang = /^#!.*?([\w.]+)( -\S+)*\s*$/m.exec(text)?.[1];
    if (shebang) this.programs.add(shebang);
    if (/sh$|(^|\/)[^./]+$/.test(real) && (shebang ?? "sh").endsWith("sh"))
      this.followShell(text, { cwd, caller: real });
    else if (!names.isTest(real)) this.followMentions(text, { cwd, caller: real });
  }

  #find(word: string, { cwd, caller }: Use): string | undefined {
    // What a variable holds is unknown, but it is nearly always one of these folders.
    const path = word.replace(/^.*\$[^/]*\//, "").replace(/::.*/, "");
    if (/^(\/|-|\.*$)/.test(path) || word.includes("PICKLED_PROJECT_DIR")) return undefined;
    return [cwd, ...(caller ? [dirname(caller), "."] : [])]
      .flatMap((folder) => ENDINGS.map((ending) => join(folder, path + ending)))
      .find((candidate) => this.#files.isFile(candidate));
  }

  #miss(word: string, { cwd, caller }: Use): void {
    if (!caller && !/[$*?{]|^\//.test(word)) this.missing.add(join(cwd, word));
  }

  #isNew(...key: unknown[]): boolean {
    const size = this.#seen.size;
    return size < 20_000 && this.#seen.add(JSON.stringify(key)).size > size;
  }
}
