import type { AgentFile } from "../agent-files.ts";
import type { Repository } from "../repository/repository.ts";

/** So many characters on each side of a path are what its line says of it. */
const CONTEXT_LENGTH = 40;

/**
 * How a reference stands to the removal of its path. One that `outlived` it has rotted. One that was
 * `reworded` since may well tell of the removal, and of a `later` one history proves nothing.
 */
export type Age = "outlived" | "reworded" | "later";

const dropSpaces = (text: string): string => text.replace(/\s+/g, "");

export async function dateReference(
  repository: Repository,
  file: AgentFile,
  { ref, line }: { ref: string; line: number },
  formerPath: string,
): Promise<Age> {
  const history = await repository.history();
  const then = await history.readWhilePresent(
    formerPath,
    repository.target(file.path) ?? file.path,
  );
  if (!then.includes(ref)) return "later";
  const now = dropSpaces(file.text.split("\n", line).at(-1) ?? "");
  const at = now.indexOf(ref);
  const words = now.slice(Math.max(0, at - CONTEXT_LENGTH), at + ref.length + CONTEXT_LENGTH);
  return dropSpaces(then).includes(words) ? "outlived" : "reworded";
}
