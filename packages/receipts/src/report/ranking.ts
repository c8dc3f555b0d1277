import { groupDigits, quantify, type Section } from "@pickled/system/internal";
import { formatCost, type ReportInput } from "./words.ts";

export function describeRanking({ receipt: { ranking = [], kind } }: ReportInput): Section[] {
  const ranked = ranking.filter(({ rank }) => rank !== undefined);
  if (ranked.length === 0) return [];
  const unit = kind === "builds" ? "attempt" : "trial";
  const head = ["rank", "context", "score", `cost/${unit}`, `tokens/${unit}`, "too close to tell"];
  const rows = ranked.map(({ tokensPerTrial: tokens, ...row }) => [
    String(row.rank),
    row.control ? `${row.context} (control)` : row.context,
    String(Math.round(row.score)),
    formatCost(row.costUsdPerTrial),
    tokens === undefined ? "unknown" : groupDigits(Math.round(tokens)),
    row.tiedWith.join(", ") || "–",
  ]);
  const others = ranking.slice(ranked.length).map(({ context }) => context);
  const notes = [
    `Each is scored on the same ${quantify(ranked[0]?.cells ?? 0, "cell")}.`,
    ranked.some(({ tiedWith }) => tiedWith.length > 0) &&
      "More tasks can tell close contexts apart.",
    others.length > 0 && `Too few of those ran in ${others.join(", ")} for a rank.`,
  ];
  const text = notes.filter(Boolean).join(" ");
  return [{ title: "Contexts, head to head", blocks: [{ table: { head, rows } }, { text }] }];
}
