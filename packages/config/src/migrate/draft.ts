import type { Mapping, YamlPath } from "../yaml/values.ts";

export interface DraftTask {
  fields: Mapping;
  /** Its place in the old file, whose comment it keeps. */
  from: YamlPath;
  /** It could not load as it is, so it is written as a comment. */
  isParked: boolean;
}

/** The version 2 file as it is put together. */
export class Draft {
  readonly sources = new Map<string, unknown>();
  readonly agents = new Map<string, unknown>();
  readonly contexts = new Map<string, unknown>();
  readonly facts = new Map<string, unknown>();
  readonly misstatements = new Map<string, unknown>();
  readonly questions: DraftTask[] = [];
  readonly builds: DraftTask[] = [];
  readonly taskIds = new Set<string>();
  /** The ids that `declare` gave, by section and content. */
  readonly declared = new Map<string, string>();
  /** Agents that version 2 cannot run. */
  readonly lostAgents = new Set<string>();
}

export function slug(text: string, fallback: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.slice(0, 6).join("_") || fallback;
}

export function freeId(wanted: string, taken: { has(id: string): boolean }): string {
  let id = wanted;
  for (let copy = 2; taken.has(id); copy++) id = `${wanted}_${copy}`;
  return id;
}

/** Adds an entry under a free id, unless an equal one was added before. Returns the id. */
export function declare(
  draft: Draft,
  section: "contexts" | "facts" | "misstatements",
  wanted: string,
  entry: Mapping,
): string {
  const content = `${section} ${JSON.stringify(entry)}`;
  const isTaken = (id: string): boolean =>
    section === "contexts"
      ? draft.contexts.has(id)
      : draft.facts.has(id) || draft.misstatements.has(id);
  const id = draft.declared.get(content) ?? freeId(wanted, { has: isTaken });
  draft.declared.set(content, id);
  draft[section].set(id, entry);
  return id;
}
