import type { Section } from "@pickled/system/internal";
import type { Receipt } from "../types.ts";
import { describeApiCheck, describeApiNames } from "./api.ts";
import { describeComparison, describeRescore } from "./changes.ts";
import {
  describeLift,
  describeReliability,
  describeScores,
  describeSetup,
  describeUsage,
} from "./figures.ts";
import { describeFixes } from "./fixes.ts";
import { describeGate, describeNotes } from "./overall.ts";
import { describeRanking } from "./ranking.ts";
import { describeErrors } from "./shared-errors.ts";
import { describeSkills } from "./skills.ts";
import { describeVerification } from "./verification.ts";
import type { ReportInput } from "./words.ts";

/** A stretch of a report. Each format puts the parts in its own order, around the cells. */
export type Part = "overall" | "notes" | "errors" | "changes" | "fixes" | "figures" | "setup";

/** The fields of a receipt that the title, the cells or another field's section show. */
type ShownElsewhere =
  | "receiptVersion"
  | "kind"
  | "status"
  | "runId"
  | "pickledVersion"
  | "startedAt"
  | "durationMs"
  | "product"
  | "sources"
  | "facts"
  | "misstatements"
  | "matcher"
  | "claimRulesVersion"
  | "sandbox"
  | "threshold"
  | "versus"
  | "plan"
  | "summary"
  | "questions"
  | "builds";

/** A new field of the receipt does not compile until it has a row below, or is named above. */
export type SectionId =
  Exclude<keyof Receipt, ShownElsewhere> | "notes" | "errors" | "reliability" | "verification";

interface SectionRow {
  part: Part;
  /** Nothing where the receipt has nothing to say. */
  describe(input: ReportInput): Section[];
}

/** Within a part, sections stand in this order. */
export const SECTIONS: Record<SectionId, SectionRow> = {
  gate: { part: "overall", describe: describeGate },
  notes: { part: "notes", describe: describeNotes },
  api: { part: "notes", describe: describeApiCheck },
  errors: { part: "errors", describe: describeErrors },
  rescored: { part: "changes", describe: describeRescore },
  comparison: { part: "changes", describe: describeComparison },
  fixes: { part: "fixes", describe: describeFixes },
  apiNames: { part: "figures", describe: describeApiNames },
  verification: { part: "figures", describe: describeVerification },
  scores: { part: "figures", describe: describeScores },
  ranking: { part: "figures", describe: describeRanking },
  lift: { part: "figures", describe: describeLift },
  skills: { part: "figures", describe: describeSkills },
  reliability: { part: "figures", describe: describeReliability },
  usage: { part: "figures", describe: describeUsage },
  agents: { part: "setup", describe: describeSetup },
};

export function listSectionIds(...parts: Part[]): SectionId[] {
  const ids = Object.keys(SECTIONS) as SectionId[];
  return parts.flatMap((part) => ids.filter((id) => SECTIONS[id].part === part));
}

export function describeParts(input: ReportInput, ...parts: Part[]): Section[] {
  return listSectionIds(...parts).flatMap((id) => SECTIONS[id].describe(input));
}
