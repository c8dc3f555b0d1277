import type { AuditSettings } from "@pickled/config";
import { groupDigits, quantify } from "@pickled/system/internal";
import type { AgentFile } from "../agent-files.ts";
import type { Fault } from "../types.ts";

/**
 * Codex stops reading its instructions at 32 KiB, and the Agent Skills format advises under 500
 * lines.
 */
const DEFAULT_BUDGETS = {
  fileChars: 32_000,
  fileLines: 500,
  sectionChars: 8000,
  sectionLines: 150,
};

function excess(lines: string[], maxCharacters: number, maxLines: number): string | undefined {
  const text = lines.join("\n").trimEnd();
  const lineCount = text.split("\n").length;
  const over = [
    text.length > maxCharacters &&
      `${quantify(text.length, "character")} (budget ${groupDigits(maxCharacters)})`,
    lineCount > maxLines && `${quantify(lineCount, "line")} (budget ${groupDigits(maxLines)})`,
  ];
  return over.filter(Boolean).join(" and ") || undefined;
}

export function checkBudgets(
  { kind, path, text, markdown }: AgentFile,
  chosen: AuditSettings["budgets"],
): Fault[] {
  if (kind === "llms-full" || kind === "reference" || kind === "prompt") return [];
  const { fileChars, fileLines, sectionChars, sectionLines } = { ...DEFAULT_BUDGETS, ...chosen };
  const lines = text.split("\n");
  const faults: Fault[] = [];
  const fileExcess = excess(lines, fileChars, fileLines);
  if (fileExcess) {
    const message = `The file has ${fileExcess}. Move detail to files that it links to.`;
    faults.push({ rule: "file-over-budget", file: path, line: 1, message });
  }
  const starts = [{ text: undefined, line: 1 }, ...markdown.headings];
  for (const [index, { text: title, line }] of starts.entries()) {
    const end = (starts[index + 1]?.line ?? lines.length + 1) - 1;
    const sectionExcess = excess(lines.slice(line - 1, end), sectionChars, sectionLines);
    if (sectionExcess === undefined) continue;
    const section =
      title === undefined ? "The text before any heading" : `The section "${title.slice(0, 80)}"`;
    const message = `${section} has ${sectionExcess}. Shorten or split it.`;
    faults.push({ rule: "section-over-budget", file: path, line, message });
  }
  return faults;
}
