import { posix } from "node:path";
import type { AgentFile } from "../agent-files.ts";
import { getName, getParent } from "../repository/path-set.ts";
import type { Fault } from "../types.ts";
import type { Import } from "./imports.ts";

const READERS: Record<string, string> = { "CLAUDE.md": "Claude Code", "GEMINI.md": "Gemini CLI" };

const pointsTo = ({ text }: AgentFile, name: string): boolean =>
  text.replace(/^#.*/gm, "").includes(name);

function listImported(path: string, imports: Map<string, Import[]>): Set<string> {
  const found = new Set([path]);
  for (const file of found) for (const one of imports.get(file) ?? []) found.add(one.path);
  return found;
}

/** Whether `own` already says most of what `agents` does, as a copy that is kept in step does. */
function repeats(own: AgentFile, agents: AgentFile): boolean {
  const known = new Set(own.text.split("\n"));
  const lines = agents.text.split("\n").filter((line) => line.trim() !== "");
  return lines.filter((line) => known.has(line)).length >= 0.8 * lines.length;
}

/** An agent that has a file of its own reads that one, and not the AGENTS.md beside it. */
export function checkPairs(files: Map<string, AgentFile>, imports: Map<string, Import[]>): Fault[] {
  return [...files.values()].flatMap((own): Fault[] => {
    const name = getName(own.path);
    const reader = READERS[name];
    const agents = reader && files.get(posix.join(getParent(own.path), "AGENTS.md"));
    if (!agents || agents.text.trim() === own.text.trim()) return [];
    if (listImported(own.path, imports).has(agents.path)) return [];
    const isPointer = pointsTo(agents, name) && agents.text.length < own.text.length;
    if (pointsTo(own, "AGENTS.md") && !isPointer && !repeats(own, agents)) {
      const line = own.text.split("\n").findIndex((text) => text.includes("AGENTS.md")) + 1;
      const message =
        `${name} names AGENTS.md but does not import it, so ${reader} does not load it. ` +
        "Add the line @AGENTS.md.";
      return [{ rule: "missing-import", file: own.path, line, message }];
    }
    if (name !== "CLAUDE.md" || pointsTo(own, "AGENTS.md") || pointsTo(agents, name)) return [];
    const message =
      "CLAUDE.md differs from the AGENTS.md beside it, and neither points to the other. " +
      "Keep what they share in AGENTS.md, and start CLAUDE.md with the line @AGENTS.md.";
    return [{ rule: "diverged-pair", file: own.path, line: 1, message }];
  });
}
