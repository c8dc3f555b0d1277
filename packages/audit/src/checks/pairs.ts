import { posix } from "node:path";
import type { AgentFile } from "../agent-files.ts";
import { getName, getParent } from "../repository/path-set.ts";
import type { Fault } from "../types.ts";

/** Claude Code reads one of the two and Codex the other, so that they would follow different instructions. */
export function checkPairs(files: Map<string, AgentFile>): Fault[] {
  return [...files.values()].flatMap((claude): Fault[] => {
    const agents =
      getName(claude.path) === "CLAUDE.md" &&
      files.get(posix.join(getParent(claude.path), "AGENTS.md"));
    if (!agents || agents.text.trim() === claude.text.trim()) return [];
    const pointsTo = ({ text }: AgentFile, name: string): boolean =>
      text.replace(/^#.*/gm, "").includes(name);
    if (pointsTo(claude, "AGENTS.md") || pointsTo(agents, "CLAUDE.md")) return [];
    const message =
      "CLAUDE.md differs from the AGENTS.md beside it, and neither points to the other. " +
      "Keep what they share in AGENTS.md, and start CLAUDE.md with the line @AGENTS.md.";
    return [{ rule: "diverged-pair", file: claude.path, line: 1, message }];
  });
}
