interface Block {
  targets: string[];
  needs: string[];
  lines: string[];
}

export const MAKEFILE_NAMES: string[] = ["GNUmakefile", "makefile", "Makefile"];

const wordsOf = (text: string | undefined): string[] => text?.split(/\s+/).filter(Boolean) ?? [];

function parseBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  for (const line of text.replace(/\\\r?\n/g, " ").split(/\r?\n/)) {
    if (/^\s*(#|$)|^\.PHONY\s*:/.test(line)) continue;
    const last = blocks.at(-1);
    const rule = /^([^\t:=][^:=]*)::?(?![:=])([^;]*)/.exec(line);
    if (line.startsWith("\t") && last) last.lines.push(line);
    else blocks.push({ targets: wordsOf(rule?.[1]), needs: wordsOf(rule?.[2]), lines: [line] });
  }
  return blocks;
}

/** The lines that decide what `make goals` does: all but the plain rules that it never reaches. */
export function reachedLines(text: string, goals: string[]): string[] {
  const blocks = parseBlocks(text);
  const first = blocks.flatMap(({ targets }) => targets).find((target) => !/^\.|%/.test(target)) ?? "";
  const reached = new Set([...goals.map((goal) => goal || first), ...MAKEFILE_NAMES]);
  for (const target of reached) {
    for (const { targets, needs } of blocks) if (targets.includes(target)) for (const need of needs) reached.add(need);
  }
  const needsAreKnown = ![...reached].some((target) => target.includes("$"));
  const matters = (target: string): boolean => reached.has(target) || !/^\w[\w./-]*$/.test(target) || !needsAreKnown;
  return blocks.filter(({ targets }) => targets.length === 0 || targets.some(matters)).flatMap(({ lines }) => lines);
}

/** The shell text of those lines' recipes, with simple variables filled in. */
export function recipesOf(lines: string[]): string[] {
  const variables = new Map([["MAKE", "make"]]);
  for (const line of lines) {
    const [, name, value = ""] = /^(\w+)\s*[:?]*=\s*(.*)$/.exec(line) ?? [];
    if (name) variables.set(name, value);
  }
  return lines
    .flatMap((line) => /^(?:\t|[^=]*:[^=]*;)[\s@+-]*(.*)$/.exec(line)?.[1] ?? [])
    .map((recipe) => recipe.replace(/\$[({](\w+)[)}]/g, (_all, name: string) => variables.get(name) ?? "$_"))
    .map((recipe) => recipe.replaceAll("$$", "$"));
}

/** The targets among those lines that make would skip, were there a file of their name. */
export function skippableTargets(text: string, goals: string[]): string[] {
  const phony = [...text.matchAll(/^\.PHONY\s*:(.*)/gm)].flatMap((match) => wordsOf(match[1]));
  const isTask = ({ lines }: Block, target: string): boolean =>
    /^[\w-]+$/.test(target) &&
    !lines.slice(1).some((line) => line.includes("$@") || new RegExp(`(-o|>|touch|mkdir.*) *${target}\\b`).test(line));
  return parseBlocks(reachedLines(text, goals).join("\n"))
    .flatMap((block) =>
      block.targets.filter((target) => block.lines.length + block.needs.length > 1 && isTask(block, target)),
    )
    .filter((target) => !phony.includes(target) && !/^(build|dist|out|bin|node_modules|venv)$/.test(target));
}
