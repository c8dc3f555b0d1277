import { asRecord } from "@pickled/system/internal";
import { COLLECTION_STYLE, type Document, dump, type Node, visit } from "js-yaml";
import schema from "../../schema.json" with { type: "json" };
import { fitToSchema } from "../yaml/fit-to-schema.ts";
import type { Problem, YamlDocument } from "../yaml/problems.ts";
import { asList, type Mapping } from "../yaml/values.ts";
import type { Draft, DraftTask } from "./draft.ts";

const MAX_INLINE_CHARACTERS = 80;

function inlineShortLists(documents: Document[]): void {
  const measure = (node: Node): number =>
    node.kind === "scalar" && !node.value.includes("\n") ? node.value.length + 2 : Infinity;
  visit(documents, (node) => {
    if (node.kind !== "sequence") return;
    const length = node.items.reduce((sum, item) => sum + measure(item), 0);
    if (length <= MAX_INLINE_CHARACTERS) node.style = COLLECTION_STYLE.FLOW;
  });
}

function toYaml(value: unknown): string {
  return dump(value, {
    lineWidth: -1,
    noRefs: true,
    skipInvalid: true,
    transform: inlineShortLists,
  });
}

/** The old file was read as text, so this restores the numbers of the keys that take them. */
function withNumbers(part: Mapping): Mapping {
  return asRecord(fitToSchema({ value: part, schema }));
}

function prefixLines(text: string, prefix: string): string {
  const lines = text.replace(/\n$/, "").split("\n");
  return lines
    .map((line) => (line === "" ? `${prefix.trimEnd()}\n` : `${prefix}${line}\n`))
    .join("");
}

function commentAbove(lines: string[], line: number): string {
  let first = line - 1;
  while (lines[first - 1]?.trimStart().startsWith("#")) first--;
  return lines
    .slice(first, line - 1)
    .map((comment) => `  ${comment.trim()}\n`)
    .join("");
}

function renderTasks(section: string, tasks: DraftTask[], old: YamlDocument): string {
  const oldLines = old.text.split("\n");
  const rendered = tasks.map(({ fields, from, isParked }) => {
    const text = toYaml(asList(withNumbers({ [section]: [fields] })[section]));
    return (
      commentAbove(oldLines, old.locate(from).line) + prefixLines(text, isParked ? "  # " : "  ")
    );
  });
  return tasks.length === 0 ? "" : `${section}:\n${rendered.join("\n")}`;
}

function renderSections(sections: Mapping): string[] {
  return Object.entries(sections).map(([key, value]) => {
    const plain =
      value instanceof Map ? (value.size > 0 ? Object.fromEntries(value) : undefined) : value;
    return plain === undefined ? "" : toYaml(withNumbers({ [key]: plain }));
  });
}

/** `rest` holds the top-level keys that are not in the draft. */
export function renderDraft(
  draft: Draft,
  rest: Mapping,
  old: YamlDocument,
  problems: Problem[],
): string {
  const { sources, agents, contexts, facts, misstatements } = draft;
  const { product, matcher, thresholds, audit } = rest;
  // A note may quote the old file, and no character of that may end the comment or be barred from
  // YAML.
  const notes = problems
    .map(({ message }) => `# - ${message.replace(/[\p{Cc}\u2028\u2029]/gu, " ")}\n`)
    .join("");
  return [
    ...renderSections({
      schemaVersion: 2,
      product,
      matcher,
      sources,
      agents,
      contexts,
      facts,
      misstatements,
    }),
    renderTasks("questions", draft.questions, old),
    renderTasks("builds", draft.builds, old),
    ...renderSections({ thresholds, audit }),
    notes && `# What did not carry over as it was, by its place in the old file:\n${notes}`,
  ]
    .filter(Boolean)
    .join("\n");
}
