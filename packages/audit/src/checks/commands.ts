import { closestName } from "@pickled/system/internal";
import { type AgentFile, isPublished } from "../agent-files.ts";
import type { CommandCatalog } from "../commands/catalog.ts";
import { findInvocations, type Runner } from "../commands/invocations.ts";
import { listShellLines } from "../markdown/parse.ts";
import { saysAbsent } from "../paths/wording.ts";
import type { Fault } from "../types.ts";

const NOUNS: Record<Runner, string> = {
  package: "package script",
  make: "make target",
  just: "just recipe",
};

export async function checkCommands(catalog: CommandCatalog, file: AgentFile): Promise<Fault[]> {
  if (isPublished(file)) return [];
  const spans = file.markdown.codeSpans.filter(
    (span) => span.text.includes(" ") && !saysAbsent(span),
  );
  const faults: Fault[] = [];
  for (const { text, line } of [...spans, ...listShellLines(file.markdown)]) {
    for (const invocation of findInvocations(text)) {
      const names = await catalog.findAlternatives(invocation);
      if (names === undefined) continue;
      const { runner, name, ref } = invocation;
      const closest = closestName(name, names);
      const suggestion = closest && ref.slice(0, -name.length) + closest;
      const message = `${ref} would fail: there is no ${NOUNS[runner]} "${name}".`;
      faults.push({ rule: "missing-command", file: file.path, line, message, ref, suggestion });
    }
  }
  return faults;
}
