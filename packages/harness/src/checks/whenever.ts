import { canonicalJson, oneLine, quantify } from "@pickled/system/internal";
import { readResult, unpackJson, viewCall } from "@pickled/trace/internal";
import type { Trace, TraceToolCall } from "../types.ts";
import { atCall, type Check, ENOUGH_FAULTS, type Finding, judged, TEXT, TEXTS } from "./check.ts";
import { hasFailed, hasMissed, hasOutcome } from "./outcomes/failures.ts";
import {
  dropServer,
  findMissingCalls,
  findToolDoubts,
  matchTool,
  readPath,
} from "./rules/select.ts";
import { finishesInTime, TIME_LIMIT_SECONDS } from "./time-limit.ts";

interface Rule {
  tool: string | string[];
  when?: string;
  after?: { tool: string; same?: string[] };
  require?: string;
  reason?: string;
}

/** A call, as expressions see it. */
interface CallValue {
  name: string;
  arguments: unknown;
  result: unknown;
  failed: boolean;
}

type Condition = (variables: { calls: unknown[] }) => unknown;

/** Without these, a condition's cost is that of reading the call. */
const LOOPS = /\b(?:calls|all|exists|exists_one|filter|map|bind|matches)\b/;
const FASTER = 'Use "after", or narrow each search of "calls" with ==.';

const toValue = (call: TraceToolCall): CallValue => ({
  name: dropServer(call.name),
  arguments: viewCall(call).arguments,
  result: unpackJson(readResult(call.result)) ?? null,
  failed: hasFailed(call),
});

/** For each message, the last words of one role up to it. */
function listLastWords({ messages }: Trace, wanted: string): string[] {
  let last = "";
  return messages.map(({ role, content }) => {
    if (role === wanted && content.trim() !== "") last = content;
    return last;
  });
}

/** The variables that hold messages. Reading one that the trace cannot give leaves a doubt. */
function openConversation(trace: Trace): (call: TraceToolCall) => PropertyDescriptorMap {
  const [users, assistants] = [listLastWords(trace, "user"), listLastWords(trace, "assistant")];
  const asked = trace.messages.filter(({ role }) => role === "user");
  const refuse = (why: string): never => {
    throw new Error(why);
  };
  const UNPLACED = "the call has no after_message, so the message before it is not known";
  return ({ after_message: after }) => ({
    user: {
      get() {
        if (asked.length === 0) return refuse("the trace has no user message");
        if (after !== undefined) return users[after] ?? "";
        return asked.length === 1 ? asked[0]?.content : refuse(UNPLACED);
      },
    },
    assistant: { get: () => (after === undefined ? refuse(UNPLACED) : (assistants[after] ?? "")) },
  });
}

/**
 * The values that tie two calls together, or nothing where one is missing. 7 and "7" are one id.
 */
function readLink({ arguments: input }: CallValue, paths: string[]): string | undefined {
  const values = paths.map((path) => readPath(input, path));
  if (values.includes(undefined)) return undefined;
  return canonicalJson(values.map((value) => (typeof value === "number" ? String(value) : value)));
}

export const whenever: Check<Rule> = {
  summary: "Whenever a tool is called, a given call came before it, or a condition holds.",
  options: {
    tool: { ...TEXTS, type: ["string", "array"], pattern: "\\S" },
    when: TEXT,
    after: {
      type: "object",
      additionalProperties: false,
      required: ["tool"],
      properties: { tool: TEXT, same: TEXTS },
    },
    require: TEXT,
    reason: TEXT,
  },
  required: ["tool"],
  async mistake({ when, after, require: condition }) {
    if (!after && !condition) return 'needs "after" or "require". Add one.';
    const { findExpressionMistake } = await import("./rules/expression.ts");
    const inWhen = when && findExpressionMistake(when, false);
    const inRequire = condition && findExpressionMistake(condition, after !== undefined);
    return inWhen
      ? `has a "when" that ${inWhen}`
      : inRequire && `has a "require" that ${inRequire}`;
  },
  async run({ trace }, { tool, when, after, require: condition, reason }) {
    const tools = [tool].flat();
    const matchers = tools.map(matchTool);
    const isSubject = (call: TraceToolCall): boolean => matchers.some((isTool) => isTool(call));
    const doubts = tools.flatMap((name) => findToolDoubts(trace, name));
    if (!trace.tool_calls.some(isSubject))
      return judged([], `${tools.join(" or ")} was never called.`, doubts);

    const { describeExpressionError } = await import("./rules/expression.ts");
    const { MAX_LOOKS, openCondition, TooManyLooks } = await import("./rules/searches.ts");
    const [applies, requires] = [when, condition].map((source) =>
      source ? [openCondition(source), openCondition(source)] : undefined,
    );
    const { same = [] } = after ?? {};
    const isEarlier = after && matchTool(after.tool);
    const [missing] = after ? findMissingCalls(trace, after.tool) : [];
    const describeMessages = openConversation(trace);
    const calls: CallValue[] = [];
    /** Those of `calls` whose reply is over, so that the model has seen how they went. */
    const seen: CallValue[] = [];
    const openReplies = new Map<unknown, [TraceToolCall, CallValue][]>();
    const lastOfReply = new Map(trace.tool_calls.map((call) => [call.reply ?? call, call]));
    const latest = new Map<string | undefined, CallValue>();
    const unanswered = new Set<string | undefined>();
    const faults: Finding[] = [];
    let count = 0;

    /** Throws where the rule cannot be applied. */
    const findFault = (call: TraceToolCall, value: CallValue): string | undefined => {
      const link = readLink(value, same);
      const before = latest.get(link);
      // The calls of one reply have no order, so a condition is tried with the others and without.
      const lists = openReplies.has(call.reply) ? [calls, seen] : [calls];
      const gives = (wanted: boolean, readers: Condition[]): boolean =>
        lists.some((list, index) => {
          const variables = { call: value, before, calls: list, metadata: trace.metadata };
          Object.defineProperties(variables, describeMessages(call));
          const result = readers[index]?.(variables);
          if (typeof result !== "boolean") throw new Error("it is neither true nor false");
          return result === wanted;
        });
      if (applies && !gives(true, applies)) return undefined;
      count += 1;
      if (link === undefined) throw new Error(`it has no argument ${same.join(" or ")}`);
      const linked = same.length > 0 ? ` with the same ${same.join(" and ")}` : "";
      if (!before && missing && (missing.message ?? 0) <= (call.after_message ?? Infinity))
        throw new Error(`the trace lacks an earlier call, which may be to ${after?.tool}`);
      if (!before && unanswered.has(link))
        throw new Error(`the earlier call to ${after?.tool} has no result. Record the results`);
      const where = lists.length > 1 ? ", in an earlier reply" : "";
      if (after && !before) return `before any call to ${after.tool}${linked} had worked${where}.`;
      if (!requires || !gives(false, requires)) return undefined;
      return `against this rule: ${oneLine(reason ?? condition ?? "")}`;
    };

    const record = (call: TraceToolCall, value: CallValue): void => {
      calls.push(value);
      const reply = call.reply ?? call;
      if (!openReplies.get(reply)?.push([call, value])) openReplies.set(reply, [[call, value]]);
      if (lastOfReply.get(reply) !== call) return;
      for (const [done, its] of openReplies.get(reply) ?? []) {
        seen.push(its);
        if (!isEarlier?.(done) || its.failed || hasMissed(done)) continue;
        if (hasOutcome(done)) latest.set(readLink(its, same), its);
        else unanswered.add(readLink(its, same));
      }
      openReplies.delete(reply);
    };
    const isDone = finishesInTime(
      () => {
        for (const [index, call] of trace.tool_calls.entries()) {
          const value = toValue(call);
          try {
            const fault = isSubject(call) && findFault(call, value);
            if (fault) faults.push(atCall(call, index, `${call.name} was called ${fault}`));
          } catch (error) {
            if (error instanceof TooManyLooks) {
              const limit = `${MAX_LOOKS.toLocaleString("en-US")} pairs of calls`;
              doubts.push(atCall(call, index, `The rule compares more than ${limit}. ${FASTER}`));
              return;
            }
            const why = describeExpressionError(error);
            doubts.push(atCall(call, index, `The rule cannot be applied to ${call.name}: ${why}.`));
          }
          if (faults.length >= ENOUGH_FAULTS) return;
          record(call, value);
        }
      },
      !LOOPS.test(`${when} ${condition}`),
    );
    const tooSlow = `The rule took more than ${TIME_LIMIT_SECONDS} seconds. ${FASTER}`;
    if (!isDone) doubts.push({ reason: tooSlow });
    return judged(faults, `${quantify(count, "call")} kept to the rule.`, doubts);
  },
};
