import { parseYaml } from "@pickled/config/internal";
import { getMessage, quantify } from "@pickled/system/internal";
import type { AgentFile } from "../agent-files.ts";
import { getName, getParent } from "../repository/path-set.ts";
import { findSilencedLines } from "../silenced.ts";
import type { Fault } from "../types.ts";

type Problem = Pick<Fault, "line" | "message">;

const SKILL_NAME = /^[\p{Ll}\p{Lo}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{N}]+)*$/u;
const MAX_NAME = 64;
const MAX_DESCRIPTION = 1024;

function findLlmsProblems({
  markdown: { headings, firstLine = 1, listItems, links },
  text,
}: AgentFile): Problem[] {
  const [title, ...others] = headings.filter(({ level }) => level === 1);
  const firstSection = headings.find(({ level }) => level === 2)?.line ?? Infinity;
  const linkLines = new Set(links.map(({ line }) => line));
  const kinds: [string, { line: number }[]][] = [
    [
      "llms.txt must start with the project's name as a title: # Name.",
      title?.line === firstLine ? [] : [{ line: firstLine }],
    ],
    ["llms.txt has one title. Start a section with ##.", others],
    [
      "Under a ## heading, each list item is a link: - [name](url): notes.",
      listItems.filter(({ line }) => line > firstSection && !linkLines.has(line)),
    ],
  ];
  const silenced = findSilencedLines(text);
  return kinds.flatMap(([rule, places]) => {
    const [first, ...rest] = places.filter(({ line }) => !silenced.has(line));
    const more =
      rest.length > 0 ? ` The same goes for ${quantify(rest.length, "later line")}.` : "";
    return first ? [{ line: first.line, message: rule + more }] : [];
  });
}

function findSkillProblems({ path, markdown: { frontMatter } }: AgentFile): Problem[] {
  if (frontMatter === undefined) {
    const message = "A skill starts with its name and description between two --- lines. Add them.";
    return [{ line: 1, message }];
  }
  let fields: Record<string, unknown>;
  try {
    // The blank line stands for the opening ---, so that lines count as in the file.
    fields = Object(parseYaml({ text: `\n${frontMatter}`, label: "", scalars: "text" }).value);
  } catch (error) {
    const [, line = "1", reason = ""] = /^:(\d+):\d+\s+(.*)/.exec(getMessage(error)) ?? [];
    return [{ line: Number(line), message: `In the front matter: ${reason}` }];
  }
  const problems: Problem[] = [];
  const report = (key: string, message: string): void => {
    const index = frontMatter.split("\n").findIndex((text) => text.startsWith(`${key}:`));
    problems.push({ line: index + 2, message });
  };
  const { name, description } = fields;
  const folder = getName(getParent(path));
  if (typeof name !== "string" || name === "")
    report("name", "The front matter has no name. Add one.");
  else if (name.length > MAX_NAME || !SKILL_NAME.test(name)) {
    report(
      "name",
      `A skill's name is up to ${MAX_NAME} lower-case letters, digits and single ` +
        "hyphens. Rename it.",
    );
  } else if (folder !== "" && name.normalize() !== folder) {
    report("name", `The name "${name}" differs from its folder, "${folder}". Make them the same.`);
  }
  if (typeof description !== "string" || description.trim() === "") {
    report(
      "description",
      "The front matter has no description. Say what the skill does and when to use it.",
    );
  } else if (description.length > MAX_DESCRIPTION) {
    report(
      "description",
      `The description has ${description.length} characters. Cut it to ${MAX_DESCRIPTION}.`,
    );
  }
  return problems;
}

export function checkFormat(file: AgentFile): Fault[] {
  const rule = file.kind === "llms" ? "llms-txt-format" : "skill-format";
  const find = { llms: findLlmsProblems, skill: findSkillProblems }[file.kind as string];
  return (find?.(file) ?? []).map((problem) => ({ rule, file: file.path, ...problem }));
}
