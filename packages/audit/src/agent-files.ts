import type { Markdown } from "./markdown/parse.ts";
import { getName, getParent } from "./repository/path-set.ts";

/**
 * `rules` and `prompt` files, which are commands and subagents, lie in a tool's own folder.
 * `imported` is Markdown that another file imports, and a `reference` is a skill's further reading.
 */
export type FileKind =
  "instructions" | "rules" | "prompt" | "skill" | "llms" | "llms-full" | "imported" | "reference";

export interface AgentFile {
  path: string;
  kind: FileKind;
  text: string;
  markdown: Markdown;
  /** The folders that its relative links may start from, the likeliest first. */
  bases: string[];
  /** The folder of the skill that it is a part of. */
  skillFolder?: string;
}

const KINDS_BY_NAME = new Map<string, FileKind>([
  ["AGENTS.md", "instructions"],
  ["AGENTS.override.md", "instructions"],
  ["CLAUDE.md", "instructions"],
  ["CLAUDE.local.md", "instructions"],
  ["GEMINI.md", "instructions"],
  [".cursorrules", "instructions"],
  [".windsurfrules", "instructions"],
  [".clinerules", "instructions"],
  ["SKILL.md", "skill"],
  ["llms.txt", "llms"],
  ["llms-full.txt", "llms-full"],
]);

const KINDS_BY_PLACE: [RegExp, FileKind][] = [
  [
    /(?:^|\/)\.(?:(?:claude|cursor|windsurf|roo)\/rules|clinerules|kiro\/steering)\/.+\.mdc?$/,
    "rules",
  ],
  [/(?:^|\/)\.github\/(?:copilot-instructions|instructions\/.+\.instructions)\.md$/, "rules"],
  [/(?:^|\/)\.(?:claude|cursor|gemini|opencode)\/(?:agents?|commands?)\/.+\.md$/, "prompt"],
  [/(?:^|\/)\.github\/(?:agents|prompts|chatmodes)\/.+\.md$/, "prompt"],
];
/** Any agent's, as new ones keep coming. A site publishes `.well-known`. */
const TOOL_FOLDER = /(?:^|\/)\.(?!well-known\/)\w[^/]*\//;
/** Files here are copied into or from other projects, or stand for them. */
const FOR_OTHER_PROJECTS =
  /(?:^|\/)(?:templates?|assets|(?:__)?fixtures(?:__)?|testdata|\.[\w-]*cache)\//;

export function classifyFile(path: string): FileKind | undefined {
  return (
    KINDS_BY_NAME.get(getName(path)) ?? KINDS_BY_PLACE.find(([place]) => place.test(path))?.[1]
  );
}

/**
 * An agent reads a file in a tool's folder, such as `.claude`, while it stands in the folder above,
 * so paths may start there.
 */
export function listBases(path: string): string[] {
  const toolFolder = TOOL_FOLDER.exec(path);
  return toolFolder ? [getParent(path), path.slice(0, toolFolder.index)] : [getParent(path)];
}

/** Commands, subagents and skills are often copied in, or written for any project. */
export const isPortable = ({ kind }: AgentFile): boolean =>
  kind === "prompt" || kind === "skill" || kind === "reference";

/**
 * Whether a file is written for the product's users, whose paths and commands are those of their
 * own projects.
 */
export function isPublished({ kind, path, skillFolder }: AgentFile): boolean {
  if (kind === "llms" || kind === "llms-full" || FOR_OTHER_PROJECTS.test(path)) return true;
  return skillFolder !== undefined && !TOOL_FOLDER.test(path);
}
