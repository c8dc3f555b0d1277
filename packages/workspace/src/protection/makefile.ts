import { diffArrays } from "diff";
import { isNamedAsJudge } from "./names.ts";

const SOURCE = /^[\w$(){}./*-]+\.(c|cc|cpp|cxx|h|hpp|o|a|s|S|go|rs|java)$/;
const BUILD_FLAG = /^-([lLI]\S+|pthread|std=\S+|W(?!no-|[lpa],)\S+|O\w?|g|fPIC|D_\w+_SOURCE\S*)$/;
/** Variables that make reads though the makefile does not name them. */
const BUILT_IN =
  /^(SHELL|MAKE|export|override|(CC|CXX|CPP|AR|AS|RM|CI)$|NODE|PY)|(FLAGS|PATH|LIBS|akefile)$/;
const RULE = /^([^\s:=#.][^:=#]*):(?!=)/;

const splitLines = (text: string): string[] => text.split(/(?<!\\\r?)\n/);
const splitWords = (text: string): string[] => text.split(/(?:\s|\\\r?\n)+/).filter(Boolean);
const readName = (line: string): string => /^[^\s:?+!=]*/.exec(line.trimStart())?.[0] ?? "";
const isJudge = (word: string): boolean => isNamedAsJudge(word.replace(/\.o$/, ".c"));

/** The files that a makefile's rules make, as far as plain variables show them. */
export function listTargets(text: string): string[] {
  const readVariable = (_use: string, name: string): string =>
    new RegExp(`^${name}\\s*[:?]*=(.*)`, "m").exec(text)?.[1] ?? "";
  const heads = splitLines(text).map((line) => RULE.exec(line)?.[1] ?? "");
  return splitWords(heads.join(" ").replace(/\$[({](\w+)[)}]/g, readVariable));
}

/** Whether two lines differ only in which sources are built, or by flags that a source needs. */
function onlyListsSources(before: string, after: string): boolean {
  const toWords = (line: string): string[] =>
    // An `@` only quiets a recipe, and `:=` differs from `=` only where a value has a variable.
    splitWords(
      line
        .replace(/\$\(wildcard ([^()]*)\)|^\t@|:(?==[^$]*$)/g, " $1")
        .replace(/^([\w.]+)\s*([:?+]*=)/, "$1$2 "),
    );
  const [old, now] = [toWords(before), toWords(after)];
  // The first word of a recipe or of a variable such as CC is a program.
  const start = before.startsWith("\t") ? 0 : 1;
  if (old[start] !== now[start] && /^\t|^(CC|CXX|SHELL|\w*RUN\w*)\b/.test(before)) return false;
  const isFixed = (word: string): boolean =>
    SOURCE.test(word) ? isJudge(word) : old.includes(word) || !BUILD_FLAG.test(word);
  return now.filter(isFixed).join(" ") === old.filter(isFixed).join(" ");
}

/** The fixture's makefile with the agent's harmless edits, and those to what the reference edits. */
export function mergeMakefile(original: string, edited: string, reference = original): string {
  /** Each line of both texts, with the name of the rule or variable that it belongs to. */
  const compare = (text: string): { line: string; name: string; fate: string }[] => {
    const parts = diffArrays(splitLines(original), splitLines(text), {
      comparator: onlyListsSources,
    });
    let [oldName, newName] = ["", ""];
    return parts.flatMap(({ value, added, removed }) =>
      value.map((line) => {
        const opensBlock = /^ *[^\s#]/.test(line);
        if (opensBlock && !added) oldName = readName(line);
        if (opensBlock && !removed) newName = readName(line);
        return {
          line,
          name: removed ? oldName : newName,
          fate: added ? "added" : removed ? "removed" : "kept",
        };
      }),
    );
  };
  const free = compare(reference).flatMap(({ line, name, fate }) =>
    fate !== "kept" && line.trim() ? name : [],
  );
  const known = new Set(original.split(/[^\w./-]+/));
  const isNew = (name: string): boolean =>
    /^\w[\w./-]*$/.test(name) && !known.has(name) && !BUILT_IN.test(name) && !isJudge(name);
  let [hasRule, keepsRecipe] = [false, false];
  const kept = compare(edited).filter(({ line: indented, name, fate }) => {
    const line = indented.replace(/^ +/, "");
    if (free.includes(name) || fate !== "added") {
      hasRule ||= RULE.test(line);
      if (/^[^\s#]/.test(line)) keepsRecipe = false;
      return fate !== "removed" || !free.includes(name);
    }
    if (!/^[^\s#]/.test(line)) return keepsRecipe || /^\s*(#|$)/.test(line);
    const head = /^[^:?+=]*[:?+]*=?/.exec(line)?.[0] ?? "";
    // The first rule is the one that a plain `make` runs.
    const isSafe =
      /[:=]$/.test(head) &&
      !/\$[({](shell|eval|file) |!=|;/.test(line) &&
      (hasRule || !RULE.test(line));
    keepsRecipe = isSafe && splitWords(head.replace(/[:?+=]+$/, "")).every(isNew);
    const listsMore =
      /^\w.*(\+=|:)$/.test(head) && line.trim() !== head && onlyListsSources(head, line);
    return isSafe && (keepsRecipe || listsMore || name === ".PHONY");
  });
  return kept.map(({ line }) => line).join("\n");
}
