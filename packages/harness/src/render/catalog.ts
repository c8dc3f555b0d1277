import { oneLine, quantify, terminalText } from "@pickled/system/internal";
import { CHECKS } from "../checks/index.ts";
import type { Catalog, Harness } from "../types.ts";

function needs({ required_trace: required }: Harness): string {
  const roles = required.roles.length > 0 ? ` (${required.roles.join(", ")})` : "";
  const parts = [
    `${quantify(required.min_messages, "message")} or more${roles}`,
    required.tool_calls && "tool_calls",
    required.retrieved_documents && "retrieved_documents",
  ];
  return oneLine(parts.filter(Boolean).join(", "));
}

const heading = ({ slug, version, origin }: Harness): string =>
  oneLine(`${slug} · version ${version} · ${origin}`);

/** Each harness with its description and required shape, for a terminal. */
export function renderCatalog({ catalog }: { catalog: Catalog }): string {
  return catalog
    .map(
      (harness) =>
        `${heading(harness)}\n  ${oneLine(harness.description)}\n  Needs ${needs(harness)}.\n`,
    )
    .join("\n");
}

/** One harness, for a terminal: what each check does, and the definition to copy from. */
export function renderHarness({ harness }: { harness: Harness }): string {
  const width = Math.max(...harness.checks.map(({ id }) => id.length));
  const checks = harness.checks.map(
    ({ id, check }) =>
      `  ${oneLine(id).padEnd(width)}  ${CHECKS.get(check)?.summary ?? oneLine(check)}`,
  );
  const definition = terminalText(harness.definition.trimEnd()).replace(/^(?=.)/gm, "  ");
  return `${renderCatalog({ catalog: [harness] })}\nChecks\n${checks.join("\n")}\n\nDefinition\n${definition}\n`;
}
