import { asString, refuse } from "../json.ts";
import { findUnreadCall } from "../messages/unread-calls.ts";
import type { Trace } from "../types.ts";
import { ANY_INPUT, ANY_OUTPUT, describeSpan } from "./conventions.ts";
import { decode } from "./payload.ts";
import type { Span } from "./span.ts";

const NAMES_TOOL = /(?:^|[._])tool[._]?name$/i;
const MAY_HOLD_CALL = /tool_?(?:call|use|input)|function_?call|intermediate_?steps/i;

/** Refuses a trace where a span of no known convention shows a call that was not read. */
export function refuseUnreadSpans(spans: Span[], { tool_calls: calls }: Trace): void {
  const names = new Set(calls.map(({ name }) => name));
  const holdsCall = (value: unknown): boolean =>
    (typeof value !== "string" || MAY_HOLD_CALL.test(value)) &&
    findUnreadCall(decode(value), names) !== undefined;
  const isOtherTool = ([key, value]: [string, unknown]): boolean =>
    NAMES_TOOL.test(key) && Boolean(asString(value)) && !names.has(String(value));
  const unread = spans.find(({ attributes, events, input, output }) => {
    const payloads = [...ANY_INPUT, ...ANY_OUTPUT].map((name) => attributes[name]);
    const tagged = [attributes, ...events.map((event) => event.attributes)];
    return (
      tagged.some((tags) => Object.entries(tags).some(isOtherTool)) ||
      [input, output, ...payloads].some(holdsCall)
    );
  });
  if (!unread) return;
  refuse(
    `${describeSpan(unread)} shows a tool call that no model's or tool's span has. ` +
      "Trace the tools too, by the GenAI or OpenInference conventions.",
    "trace-incomplete",
  );
}

/**
 * A parent ends, and is exported, after its children. Where one is missing and the conversation
 * stops at a call, the rest of the run is elsewhere.
 */
export function refuseUnfinished(spans: Span[], { messages, tool_calls: calls }: Trace): void {
  const last = calls.at(-1);
  if (last?.after_message !== messages.length - 1 || /^(?:final|finish)/.test(last.name)) return;
  const ids = new Set(spans.map(({ id }) => id));
  const orphan = spans.find(({ parentId }) => /[^0]/.test(parentId ?? "") && !ids.has(parentId));
  if (!orphan) return;
  refuse(
    `it stops at a tool call, and lacks the parent of ${describeSpan(orphan)}. ` +
      "Give all the files that hold this trace's spans together.",
    "trace-incomplete",
  );
}
