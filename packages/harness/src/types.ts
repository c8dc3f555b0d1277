import type { Matcher, Span, Statement } from "@pickled/scoring";
import type { Role } from "@pickled/trace";

export type {
  Role,
  Trace,
  TraceDocument,
  TraceFormat,
  TraceMessage,
  TraceTool,
  TraceToolCall,
} from "@pickled/trace";

/**
 * What a trace must hold before a harness will grade it. Blank messages and documents do not count.
 */
export interface RequiredTrace {
  min_messages: number;
  roles: Role[];
  tool_calls: boolean;
  retrieved_documents: boolean;
}

/** One entry of a harness's `checks`. */
export interface HarnessCheck {
  /** Unique in its harness. Defaults to `check`. */
  id: string;
  /** The kind of check, such as `tool-called`. The list may grow. */
  check: string;
  options: Record<string, unknown>;
}

/** A validated harness. It is plain JSON. */
export interface Harness {
  slug: string;
  description: string;
  version: string;
  required_trace: RequiredTrace;
  checks: HarnessCheck[];
  /** `built-in`, or the file's path from the project's folder. */
  origin: string;
  /**
   * The YAML text that it was read from, then that of each harness that it extends. A manifest
   * binds it.
   */
  definition: string;
}

/** The built-in harnesses, then a project's own. */
export type Catalog = Harness[];

/** The facts and misstatements of a project's `pickled.yml`. */
export interface ProjectStatements {
  facts: Record<string, Statement>;
  misstatements: Record<string, Statement>;
  matcher?: Matcher;
}

export type CheckStatus = "pass" | "fail" | "skipped";

/** One thing that a check saw. Credentials are masked in every field. */
export interface CheckEvidence {
  reason: string;
  /** An index into the trace's `messages`. */
  message?: number;
  /** An index into the trace's `tool_calls`. */
  toolCall?: number;
  /** The path of a value inside that call's arguments, such as `flights[0].number`. */
  argument?: string;
  /** Where in that message or value. */
  span?: Span;
  /** The text of the span, shortened if it is long. */
  excerpt?: string;
}

export interface CheckResult {
  id: string;
  status: CheckStatus;
  /** Set on a skipped check that had something to judge, and could not. The trace does not pass. */
  undecided?: true;
  /** Never empty: the faults found, what was examined, or why nothing could be. */
  evidence: CheckEvidence[];
}

/** One way in which a replay differed from the recording. */
export interface Divergence {
  kind: "tools" | "specifics" | "checks";
  reason: string;
  /** The user's turn, from 1. Left out for `checks`, which look at the whole trace. */
  turn?: number;
}

/** What a replay found. It never changes `passed`. */
export interface ReplayResult {
  verdict: "consistent" | "diverged" | "unavailable";
  model: string;
  /** One line: what was compared, where it first diverged, or why it is unavailable. */
  reason: string;
  divergences?: Divergence[];
  /** How many requests the model answered, and the tokens that they used. */
  requests: number;
  tokens: number;
}

/** The grade of one trace. */
export interface HarnessReport {
  reportVersion: 1;
  /** The harness's slug. */
  harness: string;
  harnessVersion: string;
  /** No check failed or is undecided, and at least one passed. */
  passed: boolean;
  /** Set where the trace did not pass although no check failed. */
  undecided?: true;
  checks: CheckResult[];
  /** What the trace was read as. `toolResults` counts the calls that have a result or an error. */
  counts: { messages: number; toolCalls: number; toolResults: number; documents: number };
  replay?: ReplayResult;
}

/** One trace's report, or why it was refused. */
export type HarnessResult =
  { label: string; report: HarnessReport } | { label: string; refused: string };
