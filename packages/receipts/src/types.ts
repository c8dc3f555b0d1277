import type { Product, StatementSpec } from "@pickled/config";
import type {
  ContextMode,
  Diagnosis,
  Matcher,
  SourceDocument,
  StatementDecision,
  StopReason,
  ToolCall,
  Verdict,
} from "@pickled/scoring";

/** A receipt holds one kind of task. */
export type TaskKind = "questions" | "builds";

/** Four disjoint counts. `input` leaves out what was read from or written to the cache. */
export interface TokenCounts {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** What every trial and attempt records. Tokens and cost are left out where they are not known. */
export interface TrialFacts {
  /** From 0, within its cell. */
  index?: number;
  tokens?: TokenCounts;
  costUsd?: number;
  durationMs?: number;
  /** The model that the provider says it used. */
  model?: string;
  /** The id of the earlier run that paid for this answer. Its cost is not part of this run's. */
  reusedFrom?: string;
  /** Verbose only: quoted text behind `reason` or `error`. */
  detail?: string;
}

/** A question's trial that was measured. */
export interface ScoredTrial extends TrialFacts {
  status: "scored";
  verdict: Verdict;
  passed: boolean;
  coverage: number;
  factsCovered: string[];
  factsMissed: string[];
  misstatementsHit: string[];
  provenanceOk: boolean;
  toolsUsed: string[];
  reason?: string;
  /** Why the verdict is `NO` whatever facts hold. The list may grow. */
  veto?: "blank" | "refusal" | "max-turns" | "misstatement" | "no-provenance";
  stopReason?: StopReason;
  /** Provenance rests only on calls whose outcome the provider hides. */
  provenanceUnknown?: boolean;
  diagnosis?: Diagnosis[];
  /** Present where the other matcher would give another verdict. */
  otherMatcher?: { matcher: Matcher; verdict: Verdict };
  /** Verbose only. */
  response?: string;
  /** Verbose only. */
  toolCalls?: ToolCall[];
  /** Verbose only. */
  decisions?: StatementDecision[];
}

/** A question's trial that could not be measured. */
export interface ErroredTrial extends TrialFacts {
  status: "error";
  error: string;
}

/** One agent run on a question. */
export type Trial = ScoredTrial | ErroredTrial;

/** One verifier command's outcome. Its output is verbose only. */
export interface AttemptCommand {
  group: "failToPass" | "passToPass";
  name: string;
  run: string;
  exitCode: number | null;
  passed: boolean;
  timedOut: boolean;
  stdout?: string;
  stderr?: string;
}

/** One agent run on a build. */
export interface Attempt extends TrialFacts {
  status: "passed" | "failed" | "error";
  reason?: string;
  changedFiles: { status: string; path: string; oldPath?: string }[];
  commands: AttemptCommand[];
  stopReason?: StopReason;
  toolsUsed?: string[];
  /** In a web or mcp context: whether one of its tools was called with success. */
  contextUsed?: boolean;
  /** Verbose only. */
  diff?: string;
  /** Verbose only. */
  response?: string;
  /** Verbose only. */
  toolCalls?: ToolCall[];
}

/** What is known of a cell before it runs. */
export interface CellOutline {
  coord: { agent: string; context: string };
  mode: ContextMode;
  source: string | null;
  /** How many trials the whole plan gives it. A partial receipt or a shard may hold fewer. */
  plannedTrials?: number;
}

/** What both kinds of cell share. */
export interface CellResult extends CellOutline {
  verdict: Verdict;
  reason: string;
  /** Present where no trial was measured. */
  error?: string;
  passRate: number;
}

/** One question × agent × context. */
export interface QuestionCell extends CellResult {
  passedTrials: number;
  totalTrials: number;
  meanCoverage: number;
  trials: Trial[];
}

/** One build × agent × context. */
export interface BuildCell extends CellResult {
  passedAttempts: number;
  totalAttempts: number;
  verifierProof: "passed" | "failed" | "not_declared";
  attempts: Attempt[];
  /** The build's `requires` facts that this cell's source lacks, where an attempt failed. */
  diagnosis?: Diagnosis[];
}

/** A question and its cells. */
export interface QuestionResult {
  id: string;
  question: string;
  /** Changes with the question, and with what its answers are held to. */
  contractHash?: string;
  expects?: string[];
  rejects?: string[];
  cells: QuestionCell[];
}

/** A build and its cells. */
export interface BuildResult {
  id: string;
  goal: string;
  /** Changes with the goal, the fixture, the set-up, the verifier and the guard. */
  contractHash?: string;
  requires?: string[];
  cells: BuildCell[];
}

/** A source that the run's cells use. */
export interface ReceiptSource {
  id: string;
  kind?: string;
  /** The path, glob or URL. */
  location?: string;
  /** Left out where the source was not read. */
  sha256?: string;
  bytes?: number;
  error?: string;
  /** Verbose only. */
  documents?: SourceDocument[];
}

/** An agent that the run's cells use. */
export interface ReceiptAgent {
  id: string;
  provider: string;
  model?: string;
  /** Of its program or SDK. */
  version?: string;
  /** Changes with any setting that can change an answer. */
  settingsHash?: string;
}

/** What a plan expects one agent's input to cost. A figure is left out where it is not known. */
export interface AgentEstimate {
  agent: string;
  executions: number;
  inputTokens?: number;
  costUsd?: number;
  /** Web, MCP and builds read more than their prompt. */
  lowerBound: boolean;
  /** Which credential it would use and where that comes from, never its value. */
  credential?: string;
}

/** What was to be run. The counts are of the whole plan, also in a shard. */
export interface ReceiptPlan {
  expandedCells: number;
  selectedCells: number;
  expandedExecutions: number;
  selectedExecutions: number;
  seed?: string;
  /** Equal for the shards of one run. */
  hash?: string;
  /** `index` counts from 1. `executions` is this shard's share. */
  shard?: { index: number; count: number; executions: number };
  /** In a planned receipt. */
  cells?: { task: string; agent: string; context: string; trials: number }[];
  /** In a planned receipt. */
  estimates?: AgentEstimate[];
}

/** Counts of cells, and the score. */
export interface Summary {
  total: number;
  yes: number;
  partial: number;
  no: number;
  errors: number;
  score: number;
}

/** The saved result of a run. Optional fields may be missing from a receipt that an earlier Pickled wrote. */
export interface Receipt {
  receiptVersion: 1;
  kind: TaskKind;
  /** The list may grow. */
  status: "planned" | "partial" | "complete";
  runId?: string;
  pickledVersion?: string;
  startedAt?: string;
  durationMs?: number;
  product: Product;
  sources: ReceiptSource[];
  agents?: ReceiptAgent[];
  facts: Record<string, StatementSpec>;
  misstatements: Record<string, StatementSpec>;
  /** The default matcher. */
  matcher?: Matcher;
  claimRulesVersion?: number;
  /** What confined the agents of a build. */
  sandbox?: "bubblewrap" | "none";
  threshold?: number;
  plan: ReceiptPlan;
  summary: Summary;
  /** Totals over the trials that this run paid for. `costUsd` is left out where any scored trial's is unknown. */
  usage?: { tokens?: TokenCounts; costUsd?: number };
  questions?: QuestionResult[];
  builds?: BuildResult[];
}
