import type { Verdict } from "@pickled/scoring";

/** Names one cell. */
export interface CellRef {
  task: string;
  agent: string;
  context: string;
}

/** A cell's result on one side of a comparison. */
export interface CellScore {
  /** Its `meanCoverage` or `passRate`. */
  score: number;
  passed: number;
  scored: number;
}

/** A source's file that differs from what it was at a git ref. */
export interface ChangedFile {
  file: string;
  change: "added" | "removed" | "changed";
}

/** A fact that a source states on only one side, and where. */
export interface FactChange {
  id: string;
  source: string;
  file: string;
  line: number;
}

/** Says that a fix is for something that got worse since a git ref. */
export interface Regression {
  ref: string;
  /** The changed files behind it, where they can be told. */
  files: ChangedFile[];
  /** Where the docs stated the fact at the ref, if they no longer do. */
  statedAt?: { file: string; line: number };
}

/** How the sources differ from those at a git ref. */
export interface BaseChanges {
  /** As it was written. */
  ref: string;
  commit: string;
  files: ChangedFile[];
  /** Stated at the ref, and no longer. Any one fails the comparison. */
  lostFacts: FactChange[];
  gainedFacts: FactChange[];
  /** How many cells have the same input on both sides. They ran once, and are not tested. */
  unchangedCells: number;
  /** What the cells at the ref cost, beside the receipt's own `usage`. */
  costUsd?: number;
}

/** One cell in two runs. A side is left out where the cell is absent or errored. */
export interface CellChange extends CellRef {
  before?: CellScore;
  after?: CellScore;
  /** Under `--base`: the changed files behind it, where they can be told. */
  files?: ChangedFile[];
}

/** Something other than a result that differs between two runs. */
export interface InputChange {
  /** The list may grow. */
  kind: "source" | "fact" | "misstatement" | "model" | "agent" | "context" | "matcher";
  id: string;
  change: "added" | "removed" | "changed";
  before?: string;
  after?: string;
}

/** How a run differs from its baseline. It is CI-safe. */
export interface Comparison {
  comparisonVersion: 1;
  kind: "questions" | "builds";
  /** `passed` stands for exit 0, `failed` for 1 and `not-measured` for 3. */
  outcome: "passed" | "failed" | "not-measured";
  /** What the data shows, whatever `failOnDrop` makes of it. The list may grow. */
  verdict: "regression" | "no-regression" | "inconclusive" | "not-measured";
  reason: string;
  failOnDrop: boolean;
  /** How many cells were measured in both runs under one contract. Only these are tested. */
  pairs: number;
  /** The mean score of those cells in each run. */
  score?: { before: number; after: number };
  /** How often chance alone gives a drop this large. */
  pValue?: number;
  /** Where it is inconclusive: the trials for each cell, in both runs, that would do. */
  trialsNeeded?: number;
  better: CellChange[];
  worse: CellChange[];
  added: CellChange[];
  removed: CellChange[];
  /** Listed, and not tested. */
  contractChanged: CellChange[];
  /** Measured in the baseline, and errored now. */
  errored: CellChange[];
  /** Errored in the baseline, so there is nothing to test against. */
  unmeasured: CellChange[];
  changes: InputChange[];
  /** Present under `--base`. */
  base?: BaseChanges;
}

/** A verdict, or `ERROR` where nothing was measured. */
export type MovedVerdict = Verdict | "ERROR";

/** A cell whose verdict, or a trial's, moved when its answers were scored again. */
export interface VerdictMove extends CellRef {
  before: MovedVerdict;
  after: MovedVerdict;
  trials: { index: number; before: MovedVerdict; after: MovedVerdict }[];
}

/** What scoring a run's answers again changed. */
export interface Rescored {
  /** The run's id, or the receipt's file. */
  from: string;
  moved: VerdictMove[];
}
