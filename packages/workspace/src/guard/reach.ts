import { basename, dirname, join } from "node:path";
import { Minimatch, minimatch } from "minimatch";
import { isInstalled, listParents } from "../files/paths.ts";
import { MAKEFILE_NAMES, reachedLines, recipesOf } from "./makefile.ts";
import { isCode, isInToolFolder, isNamedAsJudge, isTest, TEST_RUNNERS } from "./names.ts";
import { parseShell } from "./shell.ts";
import { asRecord, parseManifest, type StartingFiles } from "./starting-files.ts";

/** How a file comes to be run. */
export interface Use {
  cwd: string;
  /** The script that runs it, where that is not the verifier's own line, a package script or a recipe. */
  caller?: string;
  captured?: boolean;
  /** Loaded into the judging process itself, as by `source` or `--require`. */
  loaded?: boolean;
}

const INTERPRETER =
  /^(node|nodejs|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|(ba|da|z|k)?sh)$/;
const WRAPPER =
  /^(env|cross-env|timeout|nice|nohup|xargs|xvfb-run|npx|pnpx|bunx|uvx|uv|poetry|pipenv|bundle|c8|nyc|coverage)$/;
const PRELOAD_FLAG =
  /^(-r|--(require|import|preload|(experimental-)?loader|test-reporter|config|env-file))$/;
const FOLDER_FLAG = /^(--prefix|-C|--dir|--cwd|--directory)$/;
const WORKSPACE_FLAG = /^(-r|--recursive|-w|-ws|--workspaces?|-F|--filter|workspaces?)$/;
const RUNS_WHOLE_FOLDER = /^(mocha|ava|tap|bats)$/;
const EXTENSIONS = ["", ".js", ".mjs", ".cjs", ".ts", ".py", "/index.js", "/__main__.py"];

const isValueFlag = (word = ""): boolean =>
  /^--.*(cov|include|exclude|ignore|watch|dir|root)/i.test(word);
const splitFlags = (words: string[]): string[] =>
  words.flatMap((word) => /^(--[\w-]+)=(.*)$/s.exec(word)?.slice(1) ?? word);

/** Follows verifier lines through package scripts, recipes and scripts, and notes all that they reach. */
export class Reach {
  /** The scripts that judge, as opposed to those that are judged. */
  readonly judges = new Set<string>();
  /** Script names by package.json. */
  readonly packageScripts = new Map<string, Set<string>>();
  /** Whether a package script is run across the packages of a monorepo. */
  spansPackages = false;
  /** The folders in which the verifier itself installs packages. */
  readonly installsIn = new Set<string>();
  /** Make goals by makefile. The default goal is the empty string. */
  readonly makeGoals = new Map<string, string[]>();
  readonly programs = new Set<string>();
  /** Files in dependency folders that are run, and packages that are preloaded. */
  readonly installed = new Set<string>();
  /** Files and package scripts that are run by name, but are not there. */
  readonly missing = new Set<string>();
  readonly #files: StartingFiles;
  readonly #isJudge: (path: string, use: Use) => boolean;
  readonly #seen = new Set<string>();

  constructor(files: StartingFiles, isJudge: (path: string, use: Use) => boolean) {
    this.#files = files;
    this.#isJudge = isJudge;
  }

  followShell(text: string, use: Use): void {
    let { cwd } = use;
    for (const { words, captured } of parseShell(text)) {
      const [program, folder = ""] = words;
      if (program === "for") {
        for (const path of words.slice(3).flatMap((word) => this.#expand(word, cwd)))
          if (isNamedAsJudge(path)) this.#run(path, { cwd: ".", caller: use.caller });
      } else if (program !== "cd")
        this.#command(words, { ...use, cwd, captured: captured || use.captured });
      else if (!/[$~]|^\//.test(folder)) cwd = join(cwd, folder);
    }
  }

  /** Notes the helpers that a script or a runner's config names in quotes or imports. */
  followMentions(path: string): void {
    const mentions =
      this.#files
        .text(path)
        ?.matchAll(/["'`]([^"'`\n]{1,200})["'`]|^(?:from|import) +([\w.]+)/gm) ?? [];
    for (const [, quoted, module = ""] of mentions) {
      for (const word of quoted?.replace("<rootDir>/", "").split(" ") ?? [
        module.replaceAll(".", "/"),
      ]) {
        const found = this.#find(word, { cwd: ".", caller: path });
        if (found === undefined || !isCode(found)) continue;
        const isHelper =
          isNamedAsJudge(found) ||
          isInToolFolder(found) ||
          /(^|[/.-])(global-?)?setup\.[cm]?[jt]s$/i.test(found);
        if (isHelper) this.#run(found, { cwd: ".", caller: path });
      }
    }
  }

  #isNew(...key: unknown[]): boolean {
    const size = this.#seen.size;
    return size < 20_000 && this.#seen.add(JSON.stringify(key)).size > size;
  }

  #find(word: string, { cwd, caller }: Use): string | undefined {
    // What a variable holds is unknown, but it is nearly always one of these folders.
    const path = word.replace(/^.*\$[^/]*\//, "");
    if (path === "" || path.startsWith("/") || word.includes("PICKLED_PROJECT_DIR"))
      return undefined;
    const folders = [cwd, ...(caller ? [dirname(caller), "."] : [])];
    const candidates = folders.flatMap((folder) =>
      EXTENSIONS.map((ending) => join(folder, path + ending)),
    );
    return candidates.find((candidate) => this.#files.isFile(candidate));
  }

  /** The code files that a glob matches. */
  #expand(word: string, cwd: string): string[] {
    const glob = new Minimatch(join(cwd, word.replace(/^.*\$[^/]*\//, "")));
    return this.#files
      .paths()
      .filter((path) => isCode(path) && !isInstalled(path) && glob.match(path));
  }

  #run(word: string, use: Use, asShell = false): void {
    const path = this.#find(word, use);
    if (path === undefined) {
      if (use.loaded && !word.startsWith(".")) this.installed.add(`node_modules/${word}`);
      else if (!use.caller && !/[$*?{]|^\//.test(word)) this.missing.add(join(use.cwd, word));
      return;
    }
    const real = this.#files.follow(path);
    if (isInstalled(path)) this.installed.add(path);
    if (isInstalled(path) || !this.#isJudge(path, use) || !this.#isNew(path, use.cwd)) return;
    for (const each of [
      path,
      real,
      ...listParents(path).filter((parent) => this.#files.entry(parent)?.target),
    ]) {
      this.judges.add(each);
    }
    const text = this.#files.text(real) ?? "";
    const isShell = asShell || /\.(ba)?sh$/.test(real) || /^#!.*\b(ba|da|z|k)?sh\b/.test(text);
    if (isShell) this.followShell(text, { cwd: use.cwd, caller: real });
    else this.followMentions(real);
    if (/^#!.*python/.test(text)) this.programs.add("python");
  }

  #command([first = "", ...rest]: string[], use: Use): void {
    const name = basename(first);
    const args = splitFlags(rest);
    this.programs.add(name);
    for (const [index, flag] of args.entries()) {
      const preloads =
        PRELOAD_FLAG.test(flag) && (INTERPRETER.test(name) || TEST_RUNNERS.includes(name));
      const value = args[index + 1];
      if (value && (preloads || (flag === "-c" && TEST_RUNNERS.includes(name))))
        this.#run(value, { ...use, loaded: true });
    }
    if (first === "." || first === "source")
      this.#run(args[0] ?? "", { ...use, loaded: true }, true);
    else if (WRAPPER.test(name)) {
      const start = rest.findIndex((word) => !/^(-.*|\w+=.*|[\d.]+[smh]?|run|exec)$/s.test(word));
      if (start >= 0) this.#command(rest.slice(start), use);
    } else if (/^(npm|pnpm|yarn|bun|turbo)$/.test(name)) this.#packageManager(name, args, use);
    else if (/^(run-[sp]|npm-run-all|concurrently)$/.test(name)) {
      for (const word of args.filter((each) => !each.startsWith("-"))) {
        if (word.includes(" ")) this.followShell(word, use);
        else this.#packageScript(word.replace(/^npm:/, ""), use, false);
      }
    } else if (/^g?make$/.test(name)) this.#make(args, use);
    else if (INTERPRETER.test(name)) this.#interpreter(name, args, use);
    else if (first.includes("/")) this.#run(first, use);
    if (TEST_RUNNERS.includes(name)) this.#testFiles(args, use);
    if (!RUNS_WHOLE_FOLDER.test(name)) return;
    const folders = args.filter(
      (word, index) => /^[\w./-]*\w\/?$/.test(word) && !isValueFlag(args[index - 1]),
    );
    this.#testFiles(
      folders.map((folder) => join(folder, "**/*")),
      use,
    );
  }

  #testFiles(args: string[], use: Use): void {
    for (const [index, word] of args.map((each) => each.replace(/::.*/, "")).entries()) {
      if (word.includes("*") && !isValueFlag(args[index - 1]))
        for (const path of this.#expand(word, use.cwd)) this.#run(path, { cwd: "." });
      if (word.startsWith("-") || !isCode(word)) continue;
      if (isTest(word) || this.#find(word, use))
        this.#run(word, { ...use, loaded: isNamedAsJudge(word) && word.startsWith(".") });
    }
  }

  #interpreter(name: string, args: string[], use: Use): void {
    const isShell = name.endsWith("sh");
    if (name.startsWith("python")) this.programs.add("python");
    for (const [index, word] of args.entries()) {
      const next = args[index + 1] ?? "";
      if (isShell && /^-\w*c$/.test(word)) this.followShell(next, use);
      else if (word === "--run") this.#packageScript(next, use, false);
      else if (word === "--test" || (word === "test" && /^(bun|deno)$/.test(name)))
        this.#testFiles(args.slice(index + 1), use);
      else if (word === "-m" && !isShell) {
        const module = this.#find(next.replaceAll(".", "/"), use);
        if (module) this.#run(module, { ...use, cwd: "." });
        else this.#command(args.slice(index + 1), use);
      } else if (isShell || !/^(-[ecp]?|--eval|--print)$/.test(word)) {
        const isValue =
          PRELOAD_FLAG.test(args[index - 1] ?? "") ||
          /^(-\w*o|-[WX]|--input-type)$/.test(args[index - 1] ?? "");
        if (word.startsWith("-") || isValue || word === "run") continue;
        this.#run(word, use, isShell);
      }
      return;
    }
  }

  #packageManager(name: string, args: string[], use: Use): void {
    const folder = args.find((_word, index) => FOLDER_FLAG.test(args[index - 1] ?? ""));
    const here = { ...use, cwd: join(use.cwd, folder ?? ".") };
    const everywhere = name === "turbo" || args.some((word) => WORKSPACE_FLAG.test(word));
    const isValue = (index: number): boolean =>
      FOLDER_FLAG.test(args[index - 1] ?? "") ||
      /^(-w|--workspace|-F|--filter|workspace)$/.test(args[index - 1] ?? "");
    const words = args.filter(
      (word, index) => !word.startsWith("-") && !isValue(index) && !WORKSPACE_FLAG.test(word),
    );
    const [verb = "", ...others] = words;
    const isRun = /^run(-script)?$/.test(verb);
    const script = isRun ? (others[0] ?? "") : verb.replace(/^(t|tst)$/, "test");
    if (/^(exec|x|dlx)$/.test(verb)) this.#command(others, here);
    else if (/^(ci|i|install)$/.test(verb)) {
      if (!args.some((word) => /^(-g|--(global|dry-run|(package-lock|lockfile)-only))$/.test(word)))
        this.installsIn.add(here.cwd);
      for (const hook of ["install", "prepare"]) this.#packageScript(hook, here, everywhere, true);
    } else if (name === "bun" && (verb === "test" || this.#find(script, here)))
      this.#interpreter(name, args, here);
    else if (script !== "") {
      const mustExist = (name === "npm" && isRun) || script === "test";
      this.#packageScript(script, here, everywhere, !mustExist || args.includes("--if-present"));
      // Every package manager but npm runs a program where no script has the name.
      if (name !== "npm") this.programs.add(script);
    }
  }

  #packageScript(pattern: string, use: Use, everywhere: boolean, optional = false): void {
    if (!this.#isNew(pattern, use.cwd, everywhere)) return;
    this.spansPackages ||= everywhere;
    const above = [use.cwd, ...listParents(use.cwd)].map((folder) => join(folder, "package.json"));
    const nearest = above.findIndex((path) => this.#files.isFile(path));
    const all = (): string[] =>
      this.#files.paths().filter((path) => basename(path) === "package.json" && !isInstalled(path));
    let found = false;
    for (const manifest of everywhere
      ? all()
      : above.slice(0, nearest < 0 ? undefined : nearest + 1)) {
      const scripts = asRecord(parseManifest(this.#files.text(manifest)).scripts);
      const names = pattern.includes("*")
        ? Object.keys(scripts).filter((name) => minimatch(name, pattern))
        : [pattern];
      const noted = this.packageScripts.get(manifest) ?? new Set();
      this.packageScripts.set(manifest, noted);
      for (const name of names.flatMap((each) => [`pre${each}`, each, `post${each}`])) {
        const line = scripts[name];
        // A script that the verifier calls for but that is not there yet is the agent's to write.
        if (name !== pattern || line !== undefined || optional || nearest > 0) noted.add(name);
        if (typeof line !== "string") continue;
        found = true;
        this.followShell(line, { cwd: dirname(manifest), captured: use.captured });
      }
    }
    if (!found && !optional && !use.caller) this.missing.add(pattern);
  }

  #make(args: string[], use: Use): void {
    const after = (flag: RegExp): string | undefined =>
      args.find((_word, index) => flag.test(args[index - 1] ?? ""));
    const [folder, file] = [after(FOLDER_FLAG), after(/^(-f|--file)$/)];
    const cwd = join(use.cwd, folder ?? ".");
    const named = args.filter(
      (word) => !/^-|=|^\d+$/.test(word) && word !== folder && word !== file,
    );
    const goals = named.length > 0 ? named : [""];
    const candidates = (file ? [file] : MAKEFILE_NAMES).map((name) => join(cwd, name));
    if (!candidates.some((path) => this.#files.isFile(path)))
      this.missing.add(candidates.at(-1) ?? "");
    else if (this.#isNew(candidates, goals)) {
      for (const path of candidates) {
        this.makeGoals.set(path, [...(this.makeGoals.get(path) ?? []), ...goals]);
        const lines = reachedLines(this.#files.text(path) ?? "", goals);
        for (const recipe of recipesOf(lines)) this.followShell(recipe, { cwd });
        for (const included of lines.flatMap(
          (line) => /^-?include +(.*)/.exec(line)?.[1]?.split(/ +/) ?? [],
        )) {
          if (!included.endsWith(".d")) this.judges.add(join(cwd, included));
        }
      }
    }
  }
}
