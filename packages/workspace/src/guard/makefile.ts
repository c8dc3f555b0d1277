interface Block {
  targets: string[];
  needs: string[];
  lines: string[];
}

export const MAKEFILE_NAMES: string[] = ["GNUmakefile", "makefile", "Makefile"];

/** Variables that make or its built-in rules read, and those that it hands on because the environment has them. */
const READ_BY_MAKE =
  /^(SHELL|MAKE\w*|\w*(FLAGS|PATH|LIBS|HOME|ENV)|CC|CXX|CPP|AR|AS|RM|CI|(NODE|PYTHON|PYTEST|LD|npm)\w*|(TARGET|OUTPUT)_(ARCH|OPTION))$/;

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
  const variables = variablesOf(blocks.flatMap(({ lines }) => lines));
  const first =
    blocks.flatMap(({ targets }) => targets).find((target) => !/^\.|%/.test(target)) ?? "";
  const reached = new Set([...goals.map((goal) => goal || first), ...MAKEFILE_NAMES]);
  for (const target of reached) {
    for (const { targets, needs } of blocks) {
      if (!wordsOf(fillIn(targets.join(" "), variables)).includes(target)) continue;
      for (const need of wordsOf(fillIn(needs.join(" "), variables))) reached.add(need);
    }
  }
  const needsAreKnown = ![...reached].some((target) => target.includes("$"));
  const matters = (target: string): boolean =>
    reached.has(target) || !/^\w[\w./-]*$/.test(target) || !needsAreKnown;
  const kept = blocks.filter(({ targets }) => targets.length === 0 || targets.some(matters));
  return withoutIdleVariables(kept.flatMap(({ lines }) => lines));
}

/** Drops the assignments that none of the other lines can read. */
function withoutIdleVariables(lines: string[]): string[] {
  if (
    lines.some((line) =>
      /^(-?include |export\s*$|\.EXPORT_ALL)|\$[({][^)}]*\$[({]\w+[)}][)}]/.test(line),
    )
  )
    return lines;
  const nameOf = (line: string): string | undefined =>
    /^(\w+)\s*[:?+]*=(?!.*\$[({](shell|eval|file) )/.exec(line)?.[1];
  const isIdle = (line: string): boolean => {
    const name = nameOf(line);
    if (name === undefined || READ_BY_MAKE.test(name)) return false;
    return !lines.some(
      (other) => nameOf(other) !== name && new RegExp(`\\b${name}\\b`).test(other),
    );
  };
  const kept = lines.filter((line) => !isIdle(line));
  return kept.length === lines.length ? kept : withoutIdleVariables(kept);
}

/** The files that those lines build from others. `isSource` tells what came with the fixture. */
export function madeFiles(
  text: string,
  goals: string[],
  isSource: (name: string) => boolean,
): string[] {
  const lines = reachedLines(text, goals);
  const variables = variablesOf(lines);
  return parseBlocks(lines.map((line) => fillIn(line, variables)).join("\n")).flatMap(
    ({ targets, lines: rule }) => {
      const writes = (target: string): boolean =>
        rule.slice(1).some((line) => line.includes("$@") || line.includes(`-o ${target}`));
      return targets.filter(
        (target) => /^\w[\w./-]*$/.test(target) && writes(target) && !isSource(target),
      );
    },
  );
}

function variablesOf(lines: string[]): Map<string, string> {
  const variables = new Map([["MAKE", "make"]]);
  for (const line of lines) {
    const [, name, operator, value = ""] = /^(\w+)\s*([:?+]*)=\s*(.*)$/.exec(line) ?? [];
    if (name)
      variables.set(name, fillIn(operator === "+" ? `$(${name}) ${value}` : value, variables));
  }
  return variables;
}

const fillIn = (text: string, variables: Map<string, string>): string =>
  text.replace(/\$[({](\w+)[)}]/g, (_all, name: string) => variables.get(name) ?? "$_");

/** The shell text of those lines' recipes, with simple variables filled in. */
export function recipesOf(lines: string[]): string[] {
  const variables = variablesOf(lines);
  return lines
    .flatMap((line) => /^(?:\t|[^=]*:[^=]*;)[\s@+-]*(.*)$/.exec(line)?.[1] ?? [])
    .map((recipe) => fillIn(recipe, variables))
    .map((recipe) => recipe.replaceAll("$$", "$"));
}

/** The targets among those lines that make would skip, were there a file of their name. */
export function skippableTargets(text: string, goals: string[]): string[] {
  const phony = [...text.matchAll(/^\.PHONY\s*:(.*)/gm)].flatMap((match) => wordsOf(match[1]));
  const isTask = ({ lines }: Block, target: string): boolean =>
    /^[\w-]+$/.test(target) &&
    !lines
      .slice(1)
      .some(
        (line) =>
          line.includes("$@") || new RegExp(`(-o|>|touch|mkdir.*) *${target}\\b`).test(line),
      );
  return parseBlocks(reachedLines(text, goals).join("\n"))
    .flatMap((block) =>
      block.targets.filter(
        (target) => block.lines.length + block.needs.length > 1 && isTask(block, target),
      ),
    )
    .filter(
      (target) =>
        !phony.includes(target) && !/^(build|dist|out|bin|node_modules|venv)$/.test(target),
    );
}
