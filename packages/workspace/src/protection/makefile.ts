import { isTest } from "./names.ts";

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

/** What `make goals` runs and makes, as far as plain rules and variables show it. */
export function readMakefile(
  text: string,
  goals: string[],
): { recipes: string[]; targets: string[]; includes: string[] } {
  const variables = new Map([
    ["MAKE", "make"],
    ["CC", "cc"],
    ["CXX", "c++"],
  ]);
  const fill = (line: string): string =>
    line.replace(/\$[({](\w+)[)}]/g, (_all, name: string) => variables.get(name) ?? "$_");
  const blocks = parseBlocks(text);
  for (const { kind, name, lines } of blocks) {
    const [, operator, value = ""] = /([:?+!]*)=\s*(.*)/s.exec(lines[0] ?? "") ?? [];
    if (kind === "variable")
      variables.set(name, fill(operator === "+" ? `$(${name}) ${value}` : value));
  }
  const rules = blocks
    .filter(({ kind, name }) => kind === "rule" && !name.startsWith("."))
    .map(({ lines: [head = "", ...body] }) => {
      const [, targets = "", needs = "", inline = ""] =
        /^([^:]*):+([^;]*);?(.*)/s.exec(fill(head)) ?? [];
      return { targets: splitWords(targets), needs: splitWords(needs), body: [inline, ...body] };
    });
  const targets = new Set(goals.length > 0 ? goals : rules[0]?.targets);
  const recipes: string[] = [];
  for (const target of targets) {
    for (const { needs, body } of rules.filter((rule) => rule.targets.includes(target))) {
      for (const need of needs) targets.add(need);
      const automatic = (line: string): string =>
        line.replaceAll("$<", needs[0] ?? "").replaceAll("$^", needs.join(" "));
      recipes.push(
        ...body.map((line) =>
          automatic(fill(line))
            .replace(/^[\s@+-]*/, "")
            .replaceAll("$$", "$"),
        ),
      );
    }
  }
  const isMade = (target: string): boolean =>
    target.endsWith(".o") || rules.some((rule) => rule.targets.includes(target));
  const includes = [...fill(text).matchAll(/^-?include +(.*)/gm)].flatMap(([, list = ""]) =>
    splitWords(list),
  );
  return { recipes, targets: [...targets].filter(isMade), includes };
}

/** Whether two lines differ only in which sources are built, or by flags that a new source needs. */
function onlyListsSources(before: string, after: string): boolean {
  const isSource = (word: string): boolean =>
    SOURCE.test(word) && !isTest(word.replace(/\.o$/, ".c"));
  const toWords = (line: string): string[] =>
    splitWords(
      line.replace(/\$\(wildcard ([^()]*)\)/g, "$1").replace(/^([\w.]+)\s*([:?+]*=)/, "$1$2 "),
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

/** The fixture's makefile, with the agent's lists of sources and with what it added beside the rules. */
export function mergeMakefile(original: string, edited: string): string {
  const theirs = parseBlocks(edited);
  const isNamed = (name: string): boolean => original.split(/[^\w./-]+/).includes(name);
  const merged = parseBlocks(original).map((block) => {
    const index = theirs.findIndex(({ kind, name }) => kind === block.kind && name === block.name);
    const [other] = index < 0 ? [] : theirs.splice(index, 1);
    const significant = (lines: string[]): string[] =>
      lines.filter((line) => !/^\s*(#|$)/.test(line));
    const [old, now] = [significant(block.lines), significant(other?.lines ?? [])];
    const isHarmless =
      block.name === ".PHONY"
        ? splitWords(old.join(" ")).every((word) => splitWords(now.join(" ")).includes(word)) &&
          !/[$;]/.test(now.join("").replace(old.join(""), ""))
        : old.length === now.length &&
          old.every((line, at) => line === now[at] || onlyListsSources(line, now[at] ?? ""));
    return other && isHarmless ? other : block;
  });
  const added = theirs.filter(({ kind, name, lines }) => {
    const [head = ""] = lines;
    if (kind === "other" || /\$[({](shell|eval|file) |!=/.test(head)) return /^\s*(#|$)/.test(head);
    if (kind === "variable") {
      const operator = /^[\w.]+\s*[:?+]*=/.exec(head)?.[0] ?? "";
      if (!isNamed(name) && !BUILT_IN.test(name)) return true;
      return (operator.endsWith("+=") || !isNamed(name)) && onlyListsSources(operator, head);
    }
    const targets = splitWords(head.slice(0, head.indexOf(":")));
    const isNew = (target: string): boolean =>
      /^\w[\w./-]*$/.test(target) && !isNamed(target) && !isTest(target.replace(/\.o$/, ".c"));
    const onlyNeeds = lines.slice(1).join("").trim() === "" && onlyListsSources(`${name}:`, head);
    return name === ".PHONY" || onlyNeeds || (targets.every(isNew) && !/makefile/i.test(head));
  });
  const blocks = [...merged, ...added];
  const toText = (each: Block[]): string[] => each.map(({ lines }) => lines.join("\n"));
  const firstRule = (each: Block[]): string | undefined =>
    each.find(({ kind, name }) => kind === "rule" && !name.startsWith("."))?.name;
  const whole = parseBlocks(edited);
  const isWhole = toText(blocks).sort().join() === toText(whole).sort().join();
  if (isWhole && firstRule(whole) === firstRule(merged) && !/^if/m.test(original)) return edited;
  // Rules read a variable when they are parsed, so new ones go before the first rule.
  const at = Math.max(
    0,
    merged.findIndex(({ kind }) => kind === "rule"),
  );
  merged.splice(at, 0, ...added.filter(({ kind }) => kind === "variable"));
  return toText([...merged, ...added.filter(({ kind }) => kind === "rule")]).join("\n");
}
