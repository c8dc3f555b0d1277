import { diffArrays } from "diff";
import { isNamedAsJudge } from "./names.ts";

const SOURCE = /^[\w$(){}./*-]+\.(c|cc|cpp|cxx|h|hpp|o|a|s|S|go|rs|java)$/;
const BUILD_FLAG = /^-([lLI]\S+|pthread|std=\S+|W(?!no-|[lpa],)\S+|O\w?|g|fPIC|D_\w+_SOURCE\S*)$/;
/** What make heeds though the makefile does not name it. */
const BUILT_IN = /^(SHELL|MAKE|(CC|CXX|CPP|AR|AS|RM|CI)$|NODE|PY)|(FLAGS|PATH|LIBS|akefile)$/;

/** Each rule with its recipe, and each assignment or directive. */
const splitBlocks = (text: string): string[] => text.split(/(?<!\\\r?\n)(?<=\n)(?=[^\s#])/);
const readName = (block: string): string => /^[^\s:?+!=]*/.exec(block)?.[0] ?? "";

/** A block without the product's sources and the flags that build them, which judge nothing. */
function toEssence(block: string): string {
  const isFree = (word: string): boolean =>
    BUILD_FLAG.test(word) || (SOURCE.test(word) && !isNamedAsJudge(word.replace(/\.o$/, ".c")));
  const plain = block.replace(/^\s*#.*|\\\r?\n|\$\(wildcard ([^()]*)\)|^\t@|:(?==[^$]*$)/gm, " $1");
  const lines = plain.split("\n").map((line) => line.split(/\s+|(?=[:=])|(?<=[:=])/));
  const kept = lines.map((words) => words.filter((word) => word && !isFree(word)).join(" "));
  return kept.filter(Boolean).join("\n");
}

/** The files that a makefile's rules make, as far as plain variables show them. */
export function listTargets(text: string): string[] {
  const readVariable = (_use: string, name: string): string =>
    new RegExp(`^${name}\\s*[:?]*=(.*)`, "m").exec(text)?.[1] ?? "";
  const heads = text.match(/^[^\s:=#.][^:=#\n]*(?=:(?!=))/gm)?.join(" ") ?? "";
  return heads.replace(/\$[({](\w+)[)}]/g, readVariable).split(/\s+/);
}

/** The fixture's makefile with the agent's harmless edits, and those to what the reference edits. */
export function mergeMakefile(original: string, edited: string, reference = original): string {
  const blocks = splitBlocks(original);
  const comparator = (old: string, now: string): boolean => toEssence(old) === toEssence(now);
  const free = diffArrays(blocks, splitBlocks(reference), { comparator })
    .flatMap(({ value, added, removed }) => (added || removed ? value : []))
    .map(readName);
  const known = new Set(original.split(/[^\w./-]+/));
  const isHarmless = (block: string): boolean => {
    const [, name = "", rest = ""] = /^([\w./-]*) ?([:?+=].*)$/s.exec(toEssence(block)) ?? [];
    if (!rest || /\$[({](shell|eval|file) /.test(rest)) return false;
    if (name === ".PHONY" || rest === "+ =" || (rest === ":" && known.has(name))) return true;
    return !(
      known.has(name) ||
      name.startsWith(".") ||
      BUILT_IN.test(name) ||
      isNamedAsJudge(name)
    );
  };
  let merged = "";
  for (const { value, added, removed } of diffArrays(blocks, splitBlocks(edited), { comparator }))
    for (const block of value) {
      const isFree = free.includes(readName(block));
      // The first rule is the one that a plain `make` runs.
      const isEarly = listTargets(block).some(Boolean) && !listTargets(merged).some(Boolean);
      const isKept = added ? isFree || (isHarmless(block) && !isEarly) : !(removed && isFree);
      if (isKept) merged += (/[^\n]$/.test(merged) ? "\n" : "") + block;
    }
  return merged;
}
