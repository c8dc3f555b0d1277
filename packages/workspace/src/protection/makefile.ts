import { isNamedAsJudge } from "./names.ts";

/** A rule with its recipe, or any other line. `name` is its first target or its variable. */
interface Block {
  name: string;
  kind: "rule" | "variable" | "other";
  lines: string[];
}

const SOURCE = /^[\w$(){}./*-]+\.(c|cc|cpp|cxx|h|hpp|o|a|s|S|go|rs|java)$/;
const BUILD_FLAG = /^-([lLI]\S+|pthread|std=\S+|W(?!no-|[lpa],)\S+|O\w?|g|fPIC|D_\w+_SOURCE\S*)$/;
/** Variables that make reads though the makefile does not name them. */
const BUILT_IN =
  /^(\.|SHELL|MAKE|export|override|(CC|CXX|CPP|AR|AS|RM|CI)$|NODE|PY)|(FLAGS|PATH|LIBS)$/;

const splitWords = (text: string): string[] => text.split(/(?:\s|\\\r?\n)+/).filter(Boolean);

function parseBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  for (const line of text.split(/(?<!\\\r?)\n/)) {
    const variable = /^([\w.]+)\s*[:?+!]*=/.exec(line)?.[1];
    const target = /^([^\s:=#]+)[^:=#]*:(?!=)/.exec(line)?.[1];
    const last = blocks.at(-1);
    if (last && /^(\t|\s*(#|$))/.test(line)) last.lines.push(line);
    else {
      const kind = variable ? "variable" : target ? "rule" : "other";
      blocks.push({ name: variable ?? target ?? line, kind, lines: [line] });
    }
  }
  return blocks;
}

/** The files that a makefile's rules make, as far as plain variables show them. */
export function listTargets(text: string): string[] {
  const blocks = parseBlocks(text);
  const fill = (line: string): string =>
    line.replace(/\$[({](\w+)[)}]/g, (_all, name: string) => {
      const variable = blocks.find((block) => block.kind === "variable" && block.name === name);
      return variable?.lines[0]?.replace(/^[^=]*=/, "") ?? "";
    });
  const heads = blocks.filter(({ kind }) => kind === "rule").map(({ lines }) => lines[0] ?? "");
  return heads.flatMap((head) => splitWords(fill(head.replace(/:.*/s, ""))));
}

const isJudge = (word: string): boolean => isNamedAsJudge(word.replace(/\.o$/, ".c"));
const isSource = (word: string): boolean => SOURCE.test(word) && !isJudge(word);
const isSame = (left: Block, right: Block): boolean =>
  left.kind === right.kind && left.name === right.name;
const listLines = (block?: Block): string[] =>
  block?.lines.filter((line) => !/^\s*(#|$)/.test(line)) ?? [];
const toText = (blocks: Block[]): string[] => blocks.map(({ lines }) => lines.join("\n"));

/** Whether two lines differ only in which sources are built, or by flags that a source needs. */
function onlyListsSources(before: string, after = ""): boolean {
  const toWords = (line: string): string[] =>
    splitWords(
      line
        .replace(/\$\(wildcard ([^()]*)\)/g, "$1")
        // An `@` only quiets a recipe, and `:=` differs from `=` only where a value has a variable.
        .replace(/^\t@|:(?==[^$]*$)/, " ")
        .replace(/^([\w.]+)\s*([:?+]*=)/, "$1$2 "),
    );
  const [old, now] = [toWords(before), toWords(after)];
  const kept = now.filter(
    (word) => !isSource(word) && (old.includes(word) || !BUILD_FLAG.test(word)),
  );
  // The first word of a recipe or of a variable such as CC is a program.
  const start = before.startsWith("\t") ? 0 : 1;
  const startsProgram = old[start] !== now[start] && /^\t|^(CC|CXX|SHELL|\w*RUN\w*)\b/.test(before);
  return !startsProgram && kept.join(" ") === old.filter((word) => !isSource(word)).join(" ");
}

function isHarmlessEdit(block: Block, edited: Block | undefined): boolean {
  const [old, now] = [listLines(block), listLines(edited)];
  if (block.name === ".PHONY")
    return now.length === 1 && !/[$;]/.test(now.join().replace(old.join(), ""));
  return old.length === now.length && old.every((line, at) => onlyListsSources(line, now[at]));
}

/** Whether a new block only lists sources, or defines something that the old ones cannot see. */
function isHarmlessAddition(block: Block, known: Set<string>): boolean {
  const [head = "", ...recipe] = listLines(block);
  if (block.kind === "other" || /\$[({](shell|eval|file) |!=/.test(head)) return head === "";
  const start = /^[^:?+=]*[:?+]*=?/.exec(head)?.[0] ?? "";
  const isNew = (name: string): boolean =>
    /^\w[\w./-]*$/.test(name) && !known.has(name) && !BUILT_IN.test(name) && !isJudge(name);
  if (block.name === ".PHONY" || splitWords(start.replace(/[:?+=]+$/, "")).every(isNew))
    return true;
  const replaces = block.kind === "variable" && known.has(block.name) && !start.endsWith("+=");
  const listsMore = head.trim() !== start && !block.name.startsWith(".");
  return listsMore && !replaces && recipe.length === 0 && onlyListsSources(start, head);
}

/**
 * The fixture's makefile with the agent's harmless edits, and those to what the reference edits.
 */
export function mergeMakefile(original: string, edited: string, reference = original): string {
  const [theirs, solved] = [parseBlocks(edited), parseBlocks(reference)];
  const pull = (blocks: Block[], block: Block): Block | undefined => {
    const index = blocks.findIndex((each) => isSame(each, block));
    return index < 0 ? undefined : blocks.splice(index, 1)[0];
  };
  const merged = parseBlocks(original).flatMap((block) => {
    const [other, isFree] = [pull(theirs, block), !isHarmlessEdit(block, pull(solved, block))];
    return isFree || isHarmlessEdit(block, other) ? (other ?? []) : block;
  });
  const known = new Set([...original.split(/[^\w./-]+/), "Makefile", "makefile", "GNUmakefile"]);
  const added = theirs.filter((block) => pull(solved, block) || isHarmlessAddition(block, known));
  const findDefault = (blocks: Block[]): number =>
    blocks.findIndex(({ kind, name }) => kind === "rule" && name[0] !== ".");
  const whole = parseBlocks(edited);
  const at = findDefault(merged);
  const additions = toText(added);
  const rest = toText(whole).filter((text) => !additions.includes(text));
  if (rest.join() === toText(merged).join() && whole[findDefault(whole)]?.name === merged[at]?.name)
    return edited;
  // Rules read a variable when they are parsed, so new ones go before the first rule.
  merged.splice(Math.max(0, at), 0, ...added.filter(({ kind }) => kind !== "rule"));
  return toText([...merged, ...added.filter(({ kind }) => kind === "rule")]).join("\n");
}
