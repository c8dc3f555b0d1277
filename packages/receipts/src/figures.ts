import type { Diagnosis } from "@pickled/scoring";
import { passHatK, rankFixes, scoreRun } from "@pickled/scoring/internal";
import { countApiNames } from "./api-names.ts";
import {
  type Cell,
  getCells,
  getPassed,
  getScore,
  getScored,
  groupBy,
  isErrored,
  isQuestionCell,
  listCountedCells,
} from "./cells.ts";
import { compareContexts } from "./head-to-head.ts";
import { tallySkills } from "./report/skills.ts";
import type { Fix, PairScore, Receipt, Summary } from "./types.ts";
import { sumUsage } from "./usage.ts";

const isMeasured = (cell: Cell): boolean => !isErrored(cell);

export function summarize(cells: Cell[]): Summary {
  const measured = cells.filter(isMeasured);
  const count = (verdict: Cell["verdict"]): number =>
    measured.filter((cell) => cell.verdict === verdict).length;
  return {
    total: cells.length,
    yes: count("YES"),
    partial: count("PARTIAL"),
    no: count("NO"),
    errors: cells.length - measured.length,
    score: scoreRun(measured.map(getScore)),
  };
}

/** `k` is the most trials that every cell with repeated trials has. */
function measureReliability(measured: Cell[]): PairScore["passHatK"] {
  const cells = measured.map((cell) => ({ passed: getPassed(cell), total: getScored(cell) }));
  const k = cells.reduce(
    (fewest, { total }) => (total > 1 ? Math.min(fewest, total) : fewest),
    Infinity,
  );
  const chance = passHatK({ cells, k });
  return chance === undefined ? undefined : { k, value: Math.round(1000 * chance) / 10 };
}

function pairScores(cells: Cell[]): PairScore[] {
  const pairs = groupBy(cells, ({ coord }) => `${coord.agent}\0${coord.context}`);
  return [...pairs.values()].map((own) => {
    const { agent, context } = own[0].coord;
    const measured = own.filter(isMeasured);
    const reliability = measureReliability(measured);
    return {
      agent,
      context,
      cells: measured.length,
      errors: own.length - measured.length,
      ...(measured.length > 0 && { score: scoreRun(measured.map(getScore)) }),
      ...(reliability && { passHatK: reliability }),
    };
  });
}

export function listDiagnoses(cell: Cell): Diagnosis[] {
  if (!isQuestionCell(cell))
    return [cell, ...cell.attempts].flatMap(({ diagnosis = [] }) => diagnosis);
  return cell.trials.flatMap((trial) => (trial.status === "scored" && trial.diagnosis) || []);
}

function listFixes(cells: Cell[]): Fix[] {
  const diagnosed = cells.map((cell) => ({ source: cell.source, diagnosis: listDiagnoses(cell) }));
  return rankFixes(diagnosed).map((fix) => ({ ...fix, cells: fix.cells.length }));
}

/** All that follows from a receipt's cells, but for its summary. */
export function deriveFigures(
  receipt: Pick<Receipt, "kind" | "versus" | "status" | "agents" | "questions" | "builds">,
): Pick<Receipt, "usage" | "scores" | "lift" | "ranking" | "skills" | "fixes" | "apiNames"> {
  if (receipt.status === "planned") return {};
  const cells = getCells(receipt);
  return {
    usage: sumUsage(cells, receipt.agents),
    scores: pairScores(cells),
    ...compareContexts(receipt),
    skills: tallySkills(cells),
    apiNames: countApiNames(cells),
    fixes: listFixes(listCountedCells(receipt)),
  };
}
