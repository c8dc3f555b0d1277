import { quantify, type Section } from "@pickled/system/internal";
import { type Cell, getCells, getError, getRuns, groupBy } from "../cells.ts";
import { type Finding, findingLine } from "./findings.ts";
import type { ReportInput } from "./words.ts";

export interface SharedErrors {
  /** A finding's line, which only points at an error that other cells have too. */
  describe(finding: Finding): string;
  sections: Section[];
}

function listErrors(cell: Cell): string[] {
  const errors = new Set(getRuns(cell).flatMap((run) => getError(run) ?? []));
  return errors.size === 0 && cell.error !== undefined ? [cell.error] : [...errors];
}

/** One missing key errors many cells. Such an error is spelled out once, under a number. */
export function findSharedErrors(cells: Cell[]): SharedErrors {
  const shared = [...groupBy(cells.flatMap(listErrors), (text) => text).values()].filter(
    ({ length }) => length > 1,
  );
  const numbers = new Map(shared.map(([text], index) => [text, index + 1]));
  const list = shared.map((copies) => `${copies[0]} (${quantify(copies.length, "cell")})`);
  return {
    describe(finding) {
      const number = finding.kind === "error" ? numbers.get(finding.text) : undefined;
      return number === undefined ? findingLine(finding) : `see error ${number}${finding.share}`;
    },
    sections: list.length === 0 ? [] : [{ title: "Errors", blocks: [{ list, ordered: true }] }],
  };
}

export function describeErrors({ receipt }: ReportInput): Section[] {
  return findSharedErrors(getCells(receipt)).sections;
}
