import type { Diagnosis } from "@pickled/scoring";
import { describeApiFault, describeUnread, nameReleases } from "@pickled/scoring/internal";
import { quantify, type Section } from "@pickled/system/internal";
import { getRuns } from "../cells.ts";
import type { ApiName, ScoredTrial } from "../types.ts";
import type { ReportInput } from "./words.ts";

const NAME_LIMIT = 10;

function toSection(title: string, hint: string, names: ApiName[], verbose = false): Section[] {
  if (names.length === 0) return [];
  const shown = verbose ? names : names.slice(0, NAME_LIMIT);
  const rows = shown.map(({ name, trials, by, nearest, advice }) => [
    name,
    String(trials),
    by.map(({ agent, context, trials: count }) => `${agent} · ${context}: ${count}`).join(", "),
    nearest ?? advice ?? "",
  ]);
  const more = names.length - shown.length;
  const rest = more > 0 ? [{ text: `${more} more: --verbose lists all.` }] : [];
  return [{ title, blocks: [{ table: { head: ["name", "trials", "by", hint], rows } }, ...rest] }];
}

export function describeApiNames({ receipt, verbose }: ReportInput): Section[] {
  const select = (problem: ApiName["problem"]): ApiName[] =>
    (receipt.apiNames ?? []).filter((name) => name.problem === problem);
  const releases = nameReleases(receipt.api?.packages);
  const invented = `Invented names, not in ${releases}: add an alias, or write a line`;
  return [
    ...toSection(invented, "nearest real name", select("unknown"), verbose),
    ...toSection("Deprecated names in answers", "advice", select("deprecated"), verbose),
  ];
}

/** Says how little a `YES` means for a question with no facts. */
export function describeApiCheck({ receipt }: ReportInput): Section[] {
  const { length } = (receipt.questions ?? []).filter((question) =>
    question.cells.some((cell) =>
      getRuns(cell).some((run) => run.status === "scored" && run.api?.isOnlyCheck),
    ),
  );
  if (length === 0) return [];
  const text =
    `${quantify(length, "question has", "questions have")} no facts. All that was checked is that ` +
    `the answer's code uses ${nameReleases(receipt.api?.packages)} and invents nothing.`;
  return [{ blocks: [{ text }] }];
}

/** A trial's names: those that vetoed it, each with its cause, and the rest as notes. */
export function listApiLines({ api, diagnosis = [], veto }: ScoredTrial): {
  vetoes: { text: string; cause?: Diagnosis }[];
  notes: string[];
} {
  const lines = (api?.faults ?? []).map((fault) => ({
    text: describeApiFault(fault).replace(/\.$/, ""),
    cause: diagnosis.find(({ id }) => id === fault.name),
  }));
  return {
    vetoes: [
      ...lines.filter(({ cause }) => cause),
      ...(veto === "no-api-use" && !api?.unread
        ? [{ text: "no code in the answer uses the product" }]
        : []),
    ],
    notes: [
      ...lines.filter(({ cause }) => !cause).map(({ text }) => text),
      ...(api?.unread ? [describeUnread(api.unread)] : []),
    ],
  };
}
