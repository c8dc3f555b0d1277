import {
  quantify,
  renderTerminalSections,
  type Section,
  terminalText,
} from "@pickled/system/internal";
import { CHECKS } from "../checks/index.ts";
import type { Catalog, Harness } from "../types.ts";

function describeHarness(harness: Harness): Section {
  const { slug, version, origin, description, required_trace: required } = harness;
  const roles = required.roles.length > 0 ? ` (${required.roles.join(", ")})` : "";
  const lists = (["tool_calls", "retrieved_documents"] as const).filter((key) => required[key]);
  const needs = [`${quantify(required.min_messages, "message")} or more${roles}`, ...lists];
  const blocks = [{ text: description }, { text: `Needs ${needs.join(", ")}.` }];
  return { title: `${slug} · version ${version} · ${origin}`, blocks };
}

/** Each harness with its description and required shape, for a terminal. */
export function renderCatalog({ catalog }: { catalog: Catalog }): string {
  return renderTerminalSections(catalog.map(describeHarness));
}

/** One harness, for a terminal: what each check does, and the definition to copy from. */
export function renderHarness({ harness }: { harness: Harness }): string {
  const rows = harness.checks.map(({ id, check }) => [id, CHECKS.get(check)?.summary ?? check]);
  const checks = { title: "Checks", blocks: [{ table: { rows } }] };
  // A quoted block would put a bar before each line, which could not be pasted.
  const definition = terminalText(harness.definition.trimEnd()).replace(/^(?=.)/gm, "  ");
  const sections = [describeHarness(harness), checks, { title: "Definition", blocks: [] }];
  return `${renderTerminalSections(sections)}${definition}\n`;
}
