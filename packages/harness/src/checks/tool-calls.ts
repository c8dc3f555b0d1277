import { canonicalJson, didYouMean, quantify, sha256 } from "@pickled/system/internal";
import { isRecord, tryJson } from "@pickled/trace/internal";
import {
  atCall,
  type Check,
  type Finding,
  judged,
  NO_CALLS,
  skipped,
  TEXTS,
  wholeNumber,
} from "./check.ts";
import { hasFailed, isThought } from "./outcomes/failures.ts";
import { toolMatcher } from "./tool-names.ts";

export const argumentsParse: Check = {
  summary: "Each call's arguments are a JSON object.",
  coversEveryCall: true,
  run({ trace: { tool_calls: calls } }) {
    if (calls.length === 0) return skipped(NO_CALLS);
    const faults = calls.flatMap((call, index) => {
      if (isRecord(call.arguments)) return [];
      const isBroken = typeof call.arguments === "string" && tryJson(call.arguments) === undefined;
      const fault = isBroken ? "not valid JSON" : "not an object";
      return atCall(call, index, `The arguments of ${call.name} are ${fault}.`);
    });
    return judged(faults, `The arguments of ${quantify(calls.length, "call")} parse.`);
  },
};

const MAX_HINTS = 20;

export const declaredTools: Check<{ allow?: string[] }> = {
  summary: "Only declared tools are called.",
  coversEveryCall: true,
  options: { allow: TEXTS },
  run({ trace: { tool_calls: calls, tools } }, { allow }) {
    if (calls.length === 0) return skipped(NO_CALLS);
    if (!tools && !allow) return skipped("The trace does not list its tools. Add `tools` to it.");
    const declared = new Set(tools?.map(({ name }) => name));
    const isAllowed = toolMatcher(allow ?? []);
    const faults = [...calls.entries()]
      .filter(([, { name }]) => !declared.has(name) && !isAllowed(name))
      .map(([index, call], count) => {
        const hint =
          count < MAX_HINTS && call.name.length < 100 ? didYouMean(call.name, declared) : "";
        return atCall(call, index, `${call.name} is not a declared tool.${hint}`);
      });
    return judged(faults, `${quantify(calls.length, "call")} used only declared tools.`);
  },
};

export const noLoops: Check<{ max_repeats?: number; ignore_tools?: string[] }> = {
  summary: "No call is repeated, with the same arguments and result, while nothing new happens.",
  coversEveryCall: true,
  options: { max_repeats: wholeNumber(1), ignore_tools: TEXTS },
  run({ trace }, { max_repeats: maxRepeats = 2, ignore_tools: ignored = [] }) {
    if (trace.tool_calls.length === 0) return skipped(NO_CALLS);
    const isIgnored = toolMatcher(ignored);
    let turns = 0;
    const turnAt = trace.messages.map(({ role }) => (role === "user" ? ++turns : turns));
    const faults: Finding[] = [];
    const results = new Map<string, string | undefined>();
    /** How often each call has come again since the last new call or new result. */
    const repeats = new Map<string, number>();
    let turn = 0;

    for (const [index, call] of trace.tool_calls.entries()) {
      if (isIgnored(call.name)) continue;
      const callTurn = turnAt[call.after_message ?? -1] ?? turn;
      if (callTurn !== turn) results.clear();
      turn = callTurn;
      const whole = canonicalJson([call.name, call.arguments]);
      // V8 hashes a very long key by its length alone.
      const key = whole.length > 10_000 ? sha256(whole) : whole;
      const result = hasFailed(call)
        ? "failed"
        : call.result === undefined
          ? undefined
          : canonicalJson(call.result);
      if (!results.has(key) || (result !== undefined && (results.get(key) ?? result) !== result)) {
        results.set(key, result);
        if (!isThought(call)) repeats.clear();
        continue;
      }
      const times = (repeats.get(key) ?? 1) + 1;
      repeats.set(key, times);
      if (times !== maxRepeats + 1) continue;
      const how = `${times} times with the same arguments, to no effect`;
      faults.push(atCall(call, index, `${call.name} was called ${how}.`));
    }
    return judged(faults, `No loop in ${quantify(trace.tool_calls.length, "call")}.`);
  },
};
