import { basename } from "node:path";
import { asRecord } from "@pickled/system/internal";
import { Minimatch } from "minimatch";
import { listParents } from "../files/paths.ts";
import { readTestBlocks } from "./inline-tests.ts";
import * as names from "./names.ts";
import type { StartingFiles } from "./starting-files.ts";

/** A file that may name others, or a command, whose path is empty. */
export interface Source {
  path: string;
  text: string;
  isShell: boolean;
  /** The files that it may name. A `pattern` is a glob or a folder. */
  uses: Map<string, "name" | "import" | "pattern">;
}

const IMPORT =
  /(require|import)\(.*|^\s*(import|from|require\w*|use|source|\.|#include) .*|\bfrom ["'].*|-c ["']import .*/gm;
const VARIABLE = /\$?\{[^{}\s]*\}|\$\w+|["'] *\+ *\w+ *\+ *["']/g;
const QUOTED_FOLDER = /(?<=["'`/])[\w.-]+(?=\/?["'`]|\/[$*{])/g;
const STARTS_PROGRAM =
  /^(#!|.*(\b(exec|spawn)|subprocess|system\(|\$`|["'`](p?npm|yarn|make)\b)).*/gm;
const PACKAGE_MANAGER = /\b(npm|pnpm|yarn|bun|turbo|lerna|nx|run-[sp]|concurrently)\b|--run\b/;
const COMPUTED_SCRIPT = /\b(run|yarn|pnpm)( +-\S+)* +["']?[\w:-]*[$`{]|xargs.*\b(run|yarn|pnpm)\b/;
const INSTALL = /\b(npm|pnpm|yarn|bun)( +-\S+)* +(ci|i|install)\b|\byarn *($|[;&])/m;

/** All that some commands lead to. No syntax is read, so a name counts wherever it stands. */
export class Reach {
  /** By path, or for a command by its text. */
  readonly sources = new Map<string, Source>();
  /** The words of the commands, package scripts, shell scripts and makefiles. */
  readonly words = new Set<string>();
  readonly packageScripts = new Set<string>();
  /** Whether the commands install Node packages. */
  readonly installs: boolean;
  readonly #files: StartingFiles;
  readonly #byKey = new Map<string, string[]>();

  constructor(files: StartingFiles, commands: string[]) {
    this.#files = files;
    for (const path of files.own) {
      const keys = listParents(path).map((folder) =>
        `${basename(folder)}/`.replace(/^(\.|src|lib|app)\/$/, "/"),
      );
      keys.push(names.isMakefile(path) ? "make" : basename(path));
      if (names.isCode(path)) keys.push(`import ${basename(names.toModule(path))}`);
      for (const key of keys) this.#byKey.get(key)?.push(path) ?? this.#byKey.set(key, [path]);
    }
    for (const command of commands) this.add("", command);
    this.installs = this.packageScripts.has("preprepare");
  }

  read(path: string, whole = this.#files.text(this.#files.follow(path)) ?? ""): Source {
    const isShell = !path || names.isMakefile(path) || names.isShell(path, whole);
    const text = readTestBlocks(whole)
      .reduce((rest, block) => rest.replace(block, ""), whole)
      .replace(/^[ \t]*(#[ #]|\/\/|\/?\* ).*/gm, "")
      .replace(/npm +(t|tst)\b/, "npm test");
    const list = (pattern: RegExp, from = text): string[] => [...new Set(from.match(pattern))];
    const uses: Source["uses"] = new Map();
    for (const glob of list(/[\w./*?-]+/g, text.replace(VARIABLE, "*"))) {
      if (!(isShell ? /[*?].*[a-z]/ : /\*[\w-]*\.\w+$/).test(glob)) continue;
      const pattern = new Minimatch(`**/${glob.replace(/^[*./]*\//, "")}`);
      for (const each of this.#files.own) if (pattern.match(each)) uses.set(each, "pattern");
    }
    const note = (how: "name" | "import" | "pattern", keys: string[]): void => {
      for (const each of keys.flatMap((key) => this.#byKey.get(key) ?? [])) uses.set(each, how);
    };
    note(
      "pattern",
      list(isShell ? /[\w.-]+(?![\w.-]|\/\w)/g : QUOTED_FOLDER).map((each) => `${each}/`),
    );
    for (const each of uses.keys())
      if (names.isCode(each) && !names.COMPILED.test(each) && this.#files.isInSource(each))
        uses.delete(each);
    note(
      "name",
      list(/[\w.-]+/g).filter((word) => isShell || word !== "make"),
    );
    note(
      "name",
      list(/(?<=-m [\w.]*)\w+(?![\w.])/g).map((word) => `import ${word}`),
    );
    note(
      "import",
      list(/[\w-]+/g, list(IMPORT).join()).map((word) => `import ${word}`),
    );
    uses.delete(path);
    return { path, text, isShell, uses };
  }

  /** Adds a file, or with no path a command, and all that it leads to. */
  add(path: string, command?: string): void {
    const queue: [string, string?][] = [[path, command]];
    for (const [path, command] of queue) {
      if (this.sources.has(command ?? path) || (path && !this.#files.isProgramText(path))) continue;
      const source = this.read(path, command);
      this.sources.set(command ?? path, source);
      for (const each of source.uses.keys()) queue.push([each]);
      for (const block of readTestBlocks(this.#files.text(path) ?? "")) queue.push(["", block]);
      if (!source.isShell && (names.isTest(path) || this.#files.isInSource(path))) continue;
      const text = source.isShell
        ? source.text
        : (source.text.match(STARTS_PROGRAM)?.join("\n") ?? "");
      const words = new Set(text.replaceAll("npm:", "").match(/[\w.@+:-]+/g));
      for (const word of words) this.words.add(word);
      if (!PACKAGE_MANAGER.test(text)) continue;
      const scripts = this.#files.manifests.flatMap(([, data]) =>
        Object.entries(asRecord(data.scripts)),
      );
      const called = scripts
        .map(([name]) => name)
        .filter((name) => words.has(name) || COMPUTED_SCRIPT.test(text));
      for (const name of [
        ...called,
        ...(source.isShell && INSTALL.test(text) ? ["install", "prepare"] : []),
      ])
        for (const prefix of ["pre", "", "post"]) this.packageScripts.add(prefix + name);
      for (const [name, script] of scripts) {
        // What a script prints goes where its caller sends it.
        const pipe = /^[^;&\n|]*(\| .*)/.exec(text.split(` ${name} `)[1] ?? "")?.[1] ?? "";
        if (this.packageScripts.has(name)) queue.push(["", `${script} ${pipe}`]);
      }
    }
  }
}
