import { asRecord, didYouMean, isRecord } from "@pickled/system/internal";
import { MAX_LISTED, type Problem } from "../yaml/problems.ts";
import { listWords, type Mapping, type YamlPath } from "../yaml/values.ts";

/**
 * What the checks beyond the schema share. `config` may have failed the schema, so they trust no
 * type in it.
 */
export interface Findings {
  config: Mapping;
  /** The places that lack a variable. */
  incomplete: Set<string>;
  errors: Problem[];
  warnings: Problem[];
}

export type Section = "sources" | "agents" | "contexts" | "facts" | "misstatements";

const MAX_NAMES_SHOWN = 8;

export function listEntries(mapping: unknown): [string, Mapping][] {
  return Object.entries(asRecord(mapping)).map(([id, value]) => [id, asRecord(value)]);
}

function adviceFor(config: Mapping, section: Section, name: string): string {
  const opposite =
    section === "facts" ? "misstatements" : section === "misstatements" ? "facts" : undefined;
  if (opposite && Object.hasOwn(asRecord(config[opposite]), name))
    return ` It is one of the ${opposite}.`;
  const names = Object.keys(asRecord(config[section]));
  const isShort = names.length > 0 && names.length <= MAX_NAMES_SHOWN;
  return (
    didYouMean(name, names) ||
    ` Add it to ${section}${isShort ? `, or use ${listWords(names, "or")}` : ""}.`
  );
}

/** What a name stands for. Reports it where the section does not declare it. */
export function follow(
  { config, errors }: Findings,
  {
    owner,
    section,
    name,
    path,
  }: { owner: string; section: Section; name: unknown; path: YamlPath },
): Mapping | undefined {
  const declared = config[section] ?? {};
  // A name or a section of the wrong type has already been reported by the schema.
  if (typeof name !== "string" || !isRecord(declared)) return undefined;
  if (Object.hasOwn(declared, name)) return asRecord(declared[name]);
  const advice = errors.length < MAX_LISTED ? adviceFor(config, section, name) : "";
  const message = `${owner} names the ${section.slice(0, -1)} "${name}", which is not declared.${advice}`;
  errors.push({ path, message });
  return undefined;
}
