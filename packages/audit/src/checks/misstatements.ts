import type { Config } from "@pickled/config";
import { indexSource } from "@pickled/scoring/internal";
import type { AgentFile } from "../agent-files.ts";
import type { Fault } from "../types.ts";

export function checkMisstatements(
  { path, text }: AgentFile,
  misstatements: Config["misstatements"],
): Fault[] {
  const source = indexSource([{ file: path, text, role: "current" }]);
  return Object.entries(misstatements).flatMap(([id, { match }]) => {
    const { stale, doubtful } = source.findMisstatement(match);
    return [...stale, ...doubtful].map((place): Fault => {
      const message = stale.includes(place)
        ? `This line asserts the misstatement "${id}" from pickled.yml. Correct it.`
        : `This line may assert the misstatement "${id}" from pickled.yml. Check it.`;
      return { rule: "misstatement", file: path, line: place.line, message, ref: id };
    });
  });
}
