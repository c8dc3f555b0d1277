import { basename, dirname, join } from "node:path";
import { asRecord } from "@pickled/system/internal";
import { minimatch } from "minimatch";
import { isInstalled, isToolData, listParents } from "../files/paths.ts";
import { readMakefile } from "./makefile.ts";
import * as names from "./names.ts";
import { parseShell } from "./shell.ts";
import { parseManifest, type StartingFiles } from "./starting-files.ts";

interface Use {
  cwd: string;
  /** The script that runs it, where that is no verifier line, package script or recipe. */
  caller?: string;
  /** Whether something else judges what it prints or serves. */
  watched?: boolean;
}

/** These read the files that they are given. Any other program is taken to run them. */
const READER =
  /^(test|\[\[?|[ef]?grep|rg|cat|head|tail|wc|ls|stat|jq|sed|sort|echo|printf|cp|mv|rm|mkdir|touch|chmod|find|git|tee|cc|gcc|g\+\+|c\+\+|clang\S*|rustc|javac|tsc|esbuild|rollup|webpack|tsup|eslint|prettier|biome|mypy|pyright|ruff|flake8|pylint|black|shellcheck|gofmt|py_compile|--check|build|vet)$/;
const PACKAGE_MANAGER =
  /^(npm|pnpm|yarn|bun|turbo|lerna|nx|run-[sp]|npm-run-all|concurrently|--run)$/;
const INTERPRETER = /^(node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|(ba|da|z|k)?sh)$/;
const PRELOAD =
  /^(-r|--(require|import|preload|(experimental-)?loader|\S*(reporter|config|setup)\S*))$/;
const NOT_A_TEST = /^--\S*(cov|include|exclude|ignore|watch|dir|root|source)/i;
const ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", ".py", "/index.js", "/__main__.py"];

/** Follows verifier lines through package scripts, recipes and scripts, and notes all that they run. */
export class Reach {
  readonly judges = new Set<string>();
  /** The names of the package scripts. */
  readonly scripts = new Set<string>();
  readonly programs = new Set<string>();
  /** Each makefile, with the files that its rules make. */
  readonly makefiles = new Map<string, string[]>();
  /** Files and package scripts that a line runs by name, but that are not there. */
  readonly missing = new Set<string>();
  installs = false;
  readonly #files: StartingFiles;
  readonly #own: string[];
  readonly #isFreed: (path: string) => boolean;
  readonly #seen = new Set<string>();

  constructor(files: StartingFiles, isFreed: (path: string) => boolean) {
    this.#files = files;
    this.#own = files.paths().filter((path) => !isToolData(path) && files.isFile(path));
    this.#isFreed = isFreed;
  }

  followShell(text: string, use: Use): void {
    let { cwd } = use;
    const commands = parseShell(text);
    for (const { words, captured } of commands) {
      const [program = "", folder = ""] = words;
      const here = { ...use, cwd, watched: captured || use.watched };
      const split = words.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);
      if (program === "cd") cwd = /[$~]|^\//.test(folder) ? cwd : join(cwd, folder);
      else if (!/^(diff|cmp)$/.test(program)) this.#followWords(split, here);
      else if (
        commands.some((other) => !READER.test(other.words[0] ?? "") && other.words !== words)
      )
        for (const path of words.flatMap((word) => this.#find(word, here) ?? []))
          if (!names.isCode(path)) this.#protect(path, here);
    }
  }

  /** Notes the programs and helpers that a script or a runner's config names or imports. */
  followMentions(text: string, use: Use): void {
    for (const word of this.#listMentions(text)) {
      if (INTERPRETER.test(word) || names.TEST_RUNNER.test(word)) this.programs.add(word);
      const path = this.#find(word, use);
      if (path && names.isCode(path) && names.isNamedAsHelper(path)) this.#protect(path, use);
    }
    for (const [, line = ""] of text.matchAll(/["'`]((?:npm|pnpm|yarn|make|(?:ba)?sh) [^"'`\n]+)/g))
      this.followShell(line, use);
  }

  #listMentions(text: string): string[] {
    const found = text.matchAll(/["'`]([^"'`\n]{1,200})["'`]|^\s*(?:from|import) +([\w.]+)/gm);
    return [...found].flatMap(
      ([, quoted, module = ""]) =>
        quoted?.replace("<rootDir>/", "").split(" ") ?? module.replaceAll(".", "/"),
    );
  }

  #isNew(...key: unknown[]): boolean {
    const size = this.#seen.size;
    return size < 20_000 && this.#seen.add(JSON.stringify(key)).size > size;
  }

  #find(word: string, { cwd, caller }: Use): string | undefined {
    // What a variable holds is unknown, but it is nearly always one of these folders.
    const path = word.replace(/^.*\$[^/]*\//, "").replace(/::.*/, "");
    if (/^(\/|-|\.*$)/.test(path) || word.includes("PICKLED_PROJECT_DIR")) return undefined;
    return [cwd, ...(caller ? [dirname(caller), "."] : [])]
      .flatMap((folder) => ENDINGS.map((ending) => join(folder, path + ending)))
      .find((candidate) => this.#files.isFile(candidate));
  }

  #expand(glob: string, { cwd }: Use): string[] {
    const pattern = join(cwd, glob.replace(/^.*\$[^/]*\//, ""));
    return this.#own.filter((path) => names.isCode(path) && minimatch(path, pattern));
  }

  /** No list of wrappers is complete, so every word counts until the script that is run is found. */
  #followWords(words: string[], use: Use): void {
    let runner = "";
    for (const [index, word] of words.entries()) {
      const [before = "", name, rest] = [words[index - 1], basename(word), words.slice(index + 1)];
      const isFirst = index === 0 || /^(env|exec|timeout|[\d.]+s?)$/.test(before);
      const isName =
        !word.includes("/") && !word.includes(".") && (isFirst || INTERPRETER.test(word));
      const path = isName
        ? undefined
        : this.#find(before === "-m" ? word.replaceAll(".", "/") : word, use);
      const isTestArgument = runner !== "" && !NOT_A_TEST.test(before) && !word.startsWith("-");
      if (!isTestArgument && !names.isCode(word)) this.programs.add(name);

      if (/\s/.test(word) && !path) {
        const isShell = words.slice(0, index).some((each) => /(sh|concurrently)$/.test(each));
        if (isShell || !/^-/.test(before)) this.followShell(word, use);
        else this.followMentions(word, use);
      } else if (path && (PRELOAD.test(before) || /^(\.|source)$/.test(before))) {
        if (!names.isInSourceFolder(path) || /setup/i.test(path)) this.#protect(path, use);
      } else if (isTestArgument || (word.includes("*") && !NOT_A_TEST.test(before))) {
        const isFolder = !path && /^[\w./-]*\w\/?$/.test(word) && !before.startsWith("-");
        for (const each of path ? [path] : this.#expand(isFolder ? `${word}/**` : word, use))
          if (
            names.isTest(each) ||
            !(names.isInSourceFolder(each) || (isFolder && runner.includes("py")))
          )
            this.#protect(each, use);
        if (!path && names.isTest(word) && !/[*$]/.test(word) && !isFolder) this.#miss(word, use);
      } else if (names.TEST_RUNNER.test(name) || (word === "test" && /^(bun|deno)$/.test(before))) {
        if (path) this.#protect(path, use);
        runner = name;
        if (before === "bun") this.#followScripts(["test"], use);
      } else if (READER.test(word) && !path) return;
      else if (/^g?make$/.test(name)) {
        this.#followMake(rest, use);
        return;
      } else if (PACKAGE_MANAGER.test(name)) this.#followScripts(rest, use, name);
      else if (
        path &&
        (names.isCode(path) || INTERPRETER.test(basename(before)) || this.#isProgram(path))
      ) {
        const watched = use.watched || (use.caller !== undefined && rest.length > 0);
        if (isInstalled(path)) continue;
        if (!this.#isProduct(path, { ...use, watched })) this.#protect(path, use);
        // A script's arguments are its data, unless it judges and may pass them on.
        if (!this.judges.has(path)) return;
      } else if (!path && !word.startsWith("-")) {
        const isRun =
          index === 0 ? word.includes("/") : INTERPRETER.test(before) && names.isCode(word);
        if (isRun) this.#miss(word, use);
      }
    }
  }

  #miss(word: string, { cwd, caller }: Use): void {
    if (!caller && !/[$*?{]|^\//.test(word)) this.missing.add(join(cwd, word));
  }

  #isProgram(path: string): boolean {
    return this.#files.text(this.#files.follow(path))?.startsWith("#!") ?? false;
  }

  /** Whether a script is plainly what is under test. */
  #isProduct(path: string, use: Use): boolean {
    const { bin, main } = parseManifest(this.#files.text("package.json"));
    const entries = [main, bin, ...Object.values(asRecord(bin))];
    if (entries.some((entry) => typeof entry === "string" && join(entry) === path)) return true;
    if (names.isNamedAsJudge(path)) return false;
    if (names.isInSourceFolder(path)) return true;
    if (names.isNamedAsHelper(path)) return false;
    if (/^((bin\/)?(index|main|cli|app|server)|.*__main__)\.(?!sh)\w+$/.test(path)) return true;
    // A judge has to look at something, so a script that names no other file is not one.
    const text = this.#files.text(path) ?? "";
    const words = [...this.#listMentions(text), ...(text.match(/[\w./-]+\.\w+/g) ?? [])];
    const looks = words.some(
      (word) => (this.#find(word, { ...use, caller: path }) ?? path) !== path,
    );
    return use.watched === true && (!looks || path.startsWith("bin/"));
  }

  #protect(path: string, { cwd }: Use): void {
    if (isInstalled(path) || !this.#isNew(path, cwd)) return;
    if (this.#isFreed(path) && !names.isTest(path)) return;
    const real = this.#files.follow(path);
    this.judges.add(path).add(real);
    const text = this.#files.text(real) ?? "";
    const isShell = /^#!.*\b(ba|da|z|k)?sh\b/.test(text) || /(^|\/)[^./]+$|\.(ba)?sh$/.test(real);
    const shebang = /^#!.*?(\w+)\s*$/m.exec(text)?.[1];
    if (shebang) this.programs.add(shebang);
    if (isShell && !/^(node|python)/.test(shebang ?? ""))
      this.followShell(text, { cwd, caller: real });
    else if (!names.isTest(real)) this.followMentions(text, { cwd, caller: real });
  }

  #followScripts(args: string[], use: Use, manager = ""): void {
    const words = args.map((word) => word.replace(/^npm:/, "").replace(/^(t|tst)$/, "test"));
    const isInstall =
      words.some((word) => /^(ci|i|install)$/.test(word)) ||
      (manager === "yarn" && words.length === 0);
    this.installs ||= isInstall;
    if (isInstall) words.push("install", "prepare");
    const spans =
      /^(turbo|lerna|nx)$/.test(manager) ||
      words.some((word) =>
        /^(-[rwFC]|-ws|--(recursive|workspaces?|filter|prefix|dir|cwd)|workspaces?)$/.test(word),
      );
    const all = this.#own.filter((path) => basename(path) === "package.json");
    const above = [use.cwd, ...listParents(use.cwd)].map((folder) => join(folder, "package.json"));
    const manifests = spans ? all : above.filter((path) => all.includes(path)).slice(0, 1);
    let found = false;
    for (const manifest of manifests) {
      const scripts = asRecord(parseManifest(this.#files.text(manifest)).scripts);
      const called = Object.keys(scripts).filter((name) =>
        words.some((word) => minimatch(name, word)),
      );
      found ||= called.length > 0;
      for (const name of [...called, ...(isInstall ? ["install", "prepare"] : [])]) {
        for (const each of [`pre${name}`, name, `post${name}`]) {
          this.scripts.add(each);
          if (typeof scripts[each] === "string" && this.#isNew(manifest, each))
            this.followShell(scripts[each], { cwd: dirname(manifest), watched: use.watched });
        }
      }
    }
    const [verb, script = ""] = words.filter((word) => !word.startsWith("-"));
    const needed = verb === "test" ? verb : verb === "run" ? script : "";
    if (!found && needed && manager !== "" && manager !== "bun" && !use.caller)
      this.missing.add(needed);
  }

  #followMake(args: string[], use: Use): void {
    const after = (flag: RegExp): string | undefined =>
      args.find((_word, index) => flag.test(args[index - 1] ?? ""));
    const [folder, file] = [after(/^(-C|--directory)$/), after(/^(-f|--file)$/)];
    const cwd = join(use.cwd, folder ?? ".");
    const goals = args.filter(
      (word) => !/^-|=|^\d+$/.test(word) && word !== folder && word !== file,
    );
    const paths = (file ? [file] : ["GNUmakefile", "makefile", "Makefile"]).map((name) =>
      join(cwd, name),
    );
    const path = paths.find((each) => this.#files.isFile(each));
    if (!path) this.#miss(file ?? "Makefile", { ...use, cwd });
    if (!path || !this.#isNew(path, goals)) return;
    const { recipes, targets, includes } = readMakefile(this.#files.text(path) ?? "", goals);
    const made = targets.map((target) => join(cwd, target));
    this.makefiles.set(path, [...(this.makefiles.get(path) ?? []), ...made]);
    for (const name of includes) this.makefiles.set(join(cwd, name), []);
    for (const recipe of recipes) this.followShell(recipe, { cwd });
  }
}
