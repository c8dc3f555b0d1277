import { basename } from "node:path";
import { asRecord } from "@pickled/system/internal";
import { isCode, isMakefile, isNamedAsJudge, isShell, isTest } from "./names.ts";
import { parseManifest, type StartingFiles } from "./starting-files.ts";

const PACKAGE_MANAGER = /\b(npm|pnpm|yarn|bun|turbo|lerna|nx|run-[sp]|concurrently)\b|--run\b/;
const COMPUTED_SCRIPT = /\b(run|yarn|pnpm)( +-\S+)* +["']?[\w:-]*[$`{]|xargs.*\b(run|yarn|pnpm)\b/;
const INSTALL = /\b(npm|pnpm|yarn|bun)( +-\S+)* +(ci|i|install)\b|\byarn *($|[;&])/m;
const INSTALL_SCRIPTS = ["install", "prepare"];

/**
 * The words of some commands, and of the package scripts, scripts and makefiles that those name.
 * No syntax is read, so a word counts wherever it stands.
 */
export class Reach {
  readonly words = new Set<string>();
  readonly packageScripts = new Set<string>();
  /** The commands, and the text of each package script, shell script and makefile. */
  readonly commands: Set<string>;
  /** Whether they install Node packages. */
  installs = false;

  constructor(files: StartingFiles, commands: string[]) {
    this.commands = new Set(commands);
    const scripts = files.own
      .filter((path) => basename(path) === "package.json")
      .flatMap((path) => Object.entries(asRecord(parseManifest(files.text(path)).scripts)));
    const unread = new Set(files.own);
    for (const command of this.commands) {
      const text = command.replace(/^\s*#(?!!).*/gm, "");
      const words = text.match(/[\w.@+:-]+/g)?.map((word) => word.replace(/^npm:/, "")) ?? [];
      for (const word of words) this.words.add(word);
      this.installs ||= INSTALL.test(text);
      const isCalled = (name: string): boolean =>
        COMPUTED_SCRIPT.test(text) ||
        (name === "test" && /npm +(t|tst)\b/.test(text)) ||
        words.includes(name);
      const called = PACKAGE_MANAGER.test(text) ? scripts.map(([name]) => name) : [];
      for (const name of [...called.filter(isCalled), ...(this.installs ? INSTALL_SCRIPTS : [])])
        for (const prefix of ["pre", "", "post"]) this.packageScripts.add(prefix + name);
      for (const [name, script] of scripts)
        if (this.packageScripts.has(name)) this.commands.add(String(script));
      for (const path of unread) {
        if (!this.words.has(isMakefile(path) ? "make" : basename(path))) continue;
        unread.delete(path);
        const source = files.text(files.follow(path)) ?? "";
        if (isMakefile(path) || isShell(path, source)) this.commands.add(source);
        else if (isCode(path) && isNamedAsJudge(path) && !isTest(path))
          this.commands.add(listCommandStrings(source));
      }
    }
  }

  hasWord(word: RegExp): boolean {
    return [...this.words].some((each) => word.test(each));
  }
}

/** The lines of a program that may start another. */
export const listCommandStrings = (source: string): string =>
  source
    .split("\n")
    .filter((line) =>
      /^#!|\b(exec|spawn)|subprocess|system\(|\$`|["'`](p?npm|yarn|make)\b/.test(line),
    )
    .join("\n");
