import type { Config } from "@pickled/config";
import { findAssertions, indexSource } from "@pickled/scoring/internal";
import type { AgentFile } from "../agent-files.ts";
import type { Fault } from "../types.ts";

export function checkMisstatements(
  { path, text }: AgentFile,
  misstatements: Config["misstatements"],
): Fault[] {
  const source = indexSource([{ file: path, text }]);
  return Object.entries(misstatements).flatMap(([id, { match }]) =>
    findAssertions({ source, match }).map(({ line }) => {
      const message = `This line asserts the misstatement "${id}" from pickled.yml. Correct it.`;
      return { rule: "misstatement", file: path, line, message, ref: id };
    }),
  );
}
