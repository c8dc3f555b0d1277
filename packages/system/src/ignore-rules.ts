import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import ignore, { type Ignore } from "ignore";

export interface IgnoreRules {
  /** Whether git would ignore this `/`-separated path, be it there or not. Folders end in `/`. */
  ignores(path: string): boolean;
  /** The same, for a path whose parent folders are known not to be ignored. */
  ignoresEntry(path: string): boolean;
}

interface RuleFile {
  folder: string;
  rules: Ignore;
}

/** The nearest folder at or above `folder` that holds `.git`. */
export function findRepositoryRoot(folder: string): string | undefined {
  for (let current = resolve(folder); ; current = dirname(current)) {
    if (existsSync(join(current, ".git"))) return current;
    if (current === dirname(current)) return undefined;
  }
}

const getParent = (path: string): string => path.slice(0, path.slice(0, -1).lastIndexOf("/") + 1);

/** Every `.gitignore` that applies below `root`, from the repository's top. It needs no git. */
export function loadIgnoreRules(root: string): IgnoreRules {
  const top = findRepositoryRoot(root) ?? resolve(root);
  const prefix = relative(top, root) === "" ? "" : `${relative(top, root).replaceAll(sep, "/")}/`;
  const chains = new Map<string, RuleFile[]>();

  function rulesFor(folder: string): RuleFile[] {
    let chain = chains.get(folder);
    if (chain === undefined) {
      const inherited = folder === "" ? [] : rulesFor(getParent(folder));
      const own = readRules(join(top, folder, ".gitignore"));
      // A root that is itself ignored was asked for by name, so the rules above it do not apply.
      const above =
        folder !== "" && prefix.startsWith(folder) && decide(inherited, folder) ? [] : inherited;
      chain = own ? [{ folder, rules: own }, ...above] : above;
      chains.set(folder, chain);
    }
    return chain;
  }

  const ignoresEntry = (path: string): boolean =>
    decide(rulesFor(getParent(prefix + path)), prefix + path);
  const ignores = (path: string): boolean =>
    path !== "" && (ignores(getParent(path)) || ignoresEntry(path));
  return { ignores, ignoresEntry };
}

function decide(nearestFirst: RuleFile[], path: string): boolean {
  for (const { folder, rules } of nearestFirst) {
    const { ignored, unignored } = rules.test(path.slice(folder.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function readRules(file: string): Ignore | undefined {
  if (!existsSync(file)) return undefined;
  try {
    return ignore({ ignorecase: false, allowRelativePaths: true }).add(
      new TextDecoder().decode(readFileSync(file)),
    );
  } catch {
    // Git, too, carries on without a .gitignore that it cannot read.
    return undefined;
  }
}
