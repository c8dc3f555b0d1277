import type { Problem } from "../yaml/problems.ts";
import { describePath, isMapping, type Mapping, type YamlPath } from "../yaml/values.ts";

/** A part of the old file, and where it stands there. */
export interface Old {
  value: unknown;
  path: YamlPath;
}

export interface DraftTask {
  fields: Mapping;
  /** Its place in the old file, whose comment it keeps. */
  from: YamlPath;
  /** It could not load as it is, so it is written as a comment. */
  isParked: boolean;
}

/** The version 2 file as it is put together. */
export interface Draft {
  sources: Map<string, unknown>;
  agents: Map<string, unknown>;
  contexts: Map<string, unknown>;
  facts: Map<string, unknown>;
  misstatements: Map<string, unknown>;
  questions: DraftTask[];
  builds: DraftTask[];
  taskIds: Set<string>;
  /** The ids that `declare` gave, by section and content. */
  declared: Map<string, string>;
  /** Agents that version 2 cannot run. */
  lostAgents: Set<string>;
  notes: Problem[];
}

export function emptyDraft(): Draft {
  return {
    sources: new Map(),
    agents: new Map(),
    contexts: new Map(),
    facts: new Map(),
    misstatements: new Map(),
    questions: [],
    builds: [],
    taskIds: new Set(),
    declared: new Map(),
    lostAgents: new Set(),
    notes: [],
  };
}

export function child({ value, path }: Old, key: string): Old {
  const found = isMapping(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return { value: found ?? undefined, path: [...path, key] };
}

/** The first of these keys that is there, as one setting went by several names. */
export function firstChild(parent: Old, ...keys: [string, ...string[]]): Old {
  return keys.map((key) => child(parent, key)).find(isGiven) ?? child(parent, keys[0]);
}

export function isGiven({ value }: Old): boolean {
  return value !== undefined;
}

export function readText({ value }: Old): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}

export function note(draft: Draft, { path }: Old, message: string): void {
  draft.notes.push({ path, at: "key", message: `${describePath(path)}: ${message}` });
}

function noteUnreadable(draft: Draft, old: Old, expected: string): void {
  note(draft, old, `left out, as it is not ${expected}.`);
}

export function entries(draft: Draft, old: Old): [string, Old][] {
  if (isMapping(old.value)) return Object.keys(old.value).map((key) => [key, child(old, key)]);
  if (isGiven(old)) noteUnreadable(draft, old, "a mapping");
  return [];
}

/** A list's items. A lone value counts as a list of one. */
export function items(old: Old): Old[] {
  if (!Array.isArray(old.value)) return isGiven(old) ? [old] : [];
  return old.value.map((value, index) => ({ value, path: [...old.path, index] }));
}

export function texts(draft: Draft, old: Old): string[] {
  return items(old).flatMap((item) => {
    if (readText(item) === undefined) noteUnreadable(draft, item, "text");
    return readText(item) ?? [];
  });
}

/** Notes every key that the migration does not read, so that nothing is dropped in silence. */
export function noteOtherKeys(draft: Draft, old: Old, read: readonly string[]): void {
  for (const [key, value] of entries(draft, old)) {
    if (!read.includes(key) && isGiven(value))
      note(draft, value, "left out, as version 2 has no equivalent.");
  }
}

export function pick(old: Old, keys: readonly string[]): Mapping {
  return Object.fromEntries(
    keys.flatMap((key) => (isGiven(child(old, key)) ? [[key, child(old, key).value]] : [])),
  );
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
