import { countOf, type Section, shortList } from "@pickled/system/internal";
import { ownEntry } from "../cells.ts";
import type { Fix, Receipt } from "../types.ts";
import { adviseOnSkill } from "./skills.ts";
import { formatPlace, type ReportInput } from "./words.ts";

export const FIX_LIMIT = 5;

/** What to do, as one sentence. */
export function fixAdvice(fix: Fix): string {
  const { id, cause, source } = fix;
  const place = formatPlace(fix);
  const named = source === undefined ? "the source" : `the source "${source}"`;
  switch (cause) {
    case "not-in-source":
      return `Write "${id}" into ${named}${place ? `, near ${place}` : ""}.`;
    case "taught-by-source":
      return `Correct ${place ?? named}, which teaches "${id}".`;
    case "not-used":
      return `Make "${id}" stand out${place ? ` at ${place}` : ""}: agents were given it and left it out.`;
    case "not-retrieved":
      return `Make "${id}" easier to find${place ? ` at ${place}` : ""}: no tool result held it.`;
    case "skill-not-loaded":
      return adviseOnSkill(fix, `"${id}"`);
    case "from-model":
      return `Warn against "${id}" in your docs: the model brings it up by itself.`;
    default:
      return `Read the answers that failed on "${id}", with --verbose.`;
  }
}

/** The config's own sentence for what a fix is about. */
export function fixStatement(
  { id, cause }: Fix,
  { facts, misstatements }: Receipt,
): string | undefined {
  const isMisstatement = cause === "taught-by-source" || cause === "from-model";
  const entries = [ownEntry(facts, id), ownEntry(misstatements, id)];
  return (isMisstatement ? entries.reverse() : entries).find(Boolean)?.statement;
}

export function describeFixes({ receipt }: ReportInput): Section[] {
  const { fixes = [] } = receipt;
  if (fixes.length === 0) return [];
  const items = fixes.map(
    (fix) => `${fixAdvice(fix)} [${fix.cause} · ${countOf(fix.cells, "cell")}]`,
  );
  return [{ title: "What to fix", blocks: [{ list: shortList(items, FIX_LIMIT), ordered: true }] }];
}
