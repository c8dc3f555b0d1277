import type { Markdown } from "./markdown/parse.ts";
import { getName, getParent } from "./repository/path-set.ts";

/** `rules` are kept in a tool's own folder, and `imported` is any Markdown file that another one imports. */
export type FileKind = "instructions" | "rules" | "skill" | "llms" | "llms-full" | "imported";

export interface AgentFile {
  path: string;
  kind: FileKind;
  text: string;
  markdown: Markdown;
  /** The folders that its relative links may start from, the likeliest first. */
  bases: string[];
}

const KINDS_BY_NAME = new Map<string, FileKind>([
  ["AGENTS.md", "instructions"],
  ["AGENTS.override.md", "instructions"],
  ["CLAUDE.md", "instructions"],
  ["CLAUDE.local.md", "instructions"],
  ["GEMINI.md", "instructions"],
  [".cursorrules", "instructions"],
  ["SKILL.md", "skill"],
  ["llms.txt", "llms"],
  ["llms-full.txt", "llms-full"],
]);

const RULE_FILE =
  /(?:^|\/)\.(?:(?:claude|cursor)\/rules\/.+\.mdc?|github\/(?:copilot-instructions|instructions\/.+\.instructions)\.md)$/;
const TOOL_FOLDER = /(?:^|\/)\.(?:claude|cursor|github|agents|codex|gemini)\//;

export function classifyFile(path: string): FileKind | undefined {
  return KINDS_BY_NAME.get(getName(path)) ?? (RULE_FILE.test(path) ? "rules" : undefined);
}

/** An agent reads a file in a tool's folder, such as `.claude`, while it stands in the folder above, so paths may start there. */
export function listBases(path: string): string[] {
  const toolFolder = TOOL_FOLDER.exec(path);
  return toolFolder ? [getParent(path), path.slice(0, toolFolder.index)] : [getParent(path)];
}

/** Whether a file is written for the product's users, whose paths and commands are those of their own projects. */
export function isPublished({ kind, path }: AgentFile): boolean {
  return kind === "llms" || kind === "llms-full" || (kind === "skill" && !TOOL_FOLDER.test(path));
}
