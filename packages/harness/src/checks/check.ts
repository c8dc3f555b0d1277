import type { Span } from "@pickled/scoring";
import type { Secrets } from "../secrets/secrets.ts";
import type { Shelf } from "../text/shelf.ts";
import type { CheckStatus, ProjectStatements, Trace, TraceToolCall } from "../types.ts";

/**
 * Evidence before masking. `reason` never quotes part of a text: it could be part of a credential.
 */
export interface Finding {
  reason: string;
  message?: number;
  toolCall?: number;
  argument?: string;
  /** What `span` is in, where that is not the message. */
  text?: string;
  span?: Span;
}

export interface Outcome {
  status: CheckStatus;
  undecided?: true;
  findings: Finding[];
}

export interface CheckInput {
  trace: Trace;
  secrets: Secrets;
  shelf: Shelf;
  statements: ProjectStatements | undefined;
}

/** One kind of check. Its options have passed their schemas before `run` sees them. */
export interface Check<Options = Record<string, never>> {
  summary: string;
  /** A JSON Schema for each option. */
  options?: Record<string, object>;
  required?: string[];
  /** A mistake that the schemas cannot see. */
  mistake?(options: Options): string | undefined | Promise<string | undefined>;
  needsProject?(options: Options): boolean;
  /** It speaks for every call, so it cannot pass where the trace shows one that it lacks. */
  coversEveryCall?: true;
  run(input: CheckInput, options: Options): Outcome | Promise<Outcome>;
}

/** The trace holds nothing that the check is about. */
export function skipped(reason: string): Outcome {
  return { status: "skipped", findings: [{ reason }] };
}

export const failed = (fault: Finding): Outcome => ({ status: "fail", findings: [fault] });

/** Fails on any fault. Otherwise a doubt leaves it undecided, and it passes only with none. */
export function judged(faults: Finding[], passReason: string, doubts: Finding[] = []): Outcome {
  if (faults.length > 0) return { status: "fail", findings: faults };
  if (doubts.length > 0) return { status: "skipped", undecided: true, findings: doubts };
  return { status: "pass", findings: [{ reason: passReason }] };
}

/** A check may stop looking once it has this many. */
export const ENOUGH_FAULTS = 1000;

export const NO_CALLS = "The trace has no tool calls.";
export const NO_ANSWER = "The trace has no assistant message.";

export function atCall(call: TraceToolCall, index: number, reason: string): Finding {
  const text = typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments);
  return { reason, toolCall: index, text, span: { start: 0, end: text.length } };
}

export interface Answer {
  message: number;
  text: string;
}

export interface AnswerOptions {
  messages?: "all" | "last";
}

export const ANSWER_OPTIONS = { messages: { type: "string", enum: ["all", "last"] } };

export function listAnswers(trace: Trace, { messages = "all" }: AnswerOptions = {}): Answer[] {
  const answers: Answer[] = [];
  trace.messages.forEach(({ role, content }, message) => {
    if (role === "assistant" && content.trim() !== "") answers.push({ message, text: content });
  });
  return messages === "last" ? answers.slice(-1) : answers;
}

export const TEXT = { type: "string", pattern: "\\S" };
export const TEXTS = { type: "array", items: TEXT, minItems: 1 };
export const FLAG = { type: "boolean" };
export const wholeNumber = (minimum: number): object => ({ type: "integer", minimum });
