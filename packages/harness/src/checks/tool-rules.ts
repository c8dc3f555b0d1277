import { countOf, messageOf } from "@pickled/system/internal";
import { isRecord } from "@pickled/trace/internal";
import { RE2JS } from "re2js";
import { splitWords } from "../text/words.ts";
import type { Trace, TraceToolCall } from "../types.ts";
import {
  atCall,
  type Check,
  type Finding,
  judged,
  skipped,
  TEXT,
  TEXTS,
  wholeNumber,
} from "./check.ts";
import { toolMatcher } from "./tool-names.ts";

interface CallFilter {
  tool?: string;
  arguments?: Record<string, unknown>;
  matching?: Record<string, string>;
}

const FILTER_OPTIONS = {
  tool: TEXT,
  arguments: { type: "object", minProperties: 1 },
  matching: { type: "object", minProperties: 1, additionalProperties: TEXT },
};

export function patternMistake(patterns: string[]): string | undefined {
  try {
    for (const pattern of patterns) RE2JS.compile(pattern);
    return undefined;
  } catch (error) {
    return `has a pattern that is not valid RE2, which has no look-around or back-references (${messageOf(error)}).`;
  }
}

const filterMistake = ({ matching = {} }: CallFilter): string | undefined =>
  patternMistake(Object.values(matching));

/** Objects may have more keys than expected; lists and other values must be equal. */
function contains(actual: unknown, expected: unknown): boolean {
  if (Array.isArray(expected)) {
    return (
      Array.isArray(actual) &&
      actual.length === expected.length &&
      expected.every((item, at) => contains(actual[at], item))
    );
  }
  if (!isRecord(expected)) return actual === expected;
  return (
    isRecord(actual) &&
    Object.entries(expected).every(
      ([key, item]) => Object.hasOwn(actual, key) && contains(actual[key], item),
    )
  );
}

function textAt(root: unknown, path: string): string | undefined {
  let value = root;
  for (const key of path.split(".")) {
    value =
      typeof value === "object" && value !== null && Object.hasOwn(value, key)
        ? Reflect.get(value, key)
        : undefined;
  }
  if (Array.isArray(value) && value.every((item) => typeof item === "string"))
    return value.join(" ");
  return typeof value === "string" ? value : JSON.stringify(value);
}

function argumentTest({
  arguments: expected,
  matching = {},
}: CallFilter): (call: TraceToolCall) => boolean {
  const patterns = Object.entries(matching).map(([path, pattern]) => ({
    path,
    pattern: RE2JS.compile(pattern),
  }));
  return (call) =>
    (expected === undefined || contains(call.arguments, expected)) &&
    patterns.every(({ path, pattern }) => {
      const text = textAt(call.arguments, path);
      return text !== undefined && pattern.matcher(text).find();
    });
}

function listCalls(trace: Trace, filter: CallFilter): [number, TraceToolCall][] {
  const isTool = toolMatcher([filter.tool ?? "*"]);
  const hasArguments = argumentTest(filter);
  return [...trace.tool_calls.entries()].filter(
    ([, call]) => isTool(call.name) && hasArguments(call),
  );
}

/** A limit on a misspelt tool would always hold, so a call whose name is nearly the same casts doubt on it. */
function nearNames(trace: Trace, { tool = "*" }: CallFilter): Finding[] {
  if (tool.includes("*") || trace.tool_calls.some(({ name }) => name === tool)) return [];
  const plain = (name: string): string =>
    splitWords(name.slice(0, 200).replace(/^mcp__.*__/, "")).join("");
  const index = trace.tool_calls.findIndex(({ name }) => plain(name) === plain(tool));
  const call = trace.tool_calls[index];
  const isOtherServer = tool.startsWith("mcp__") && call?.name.startsWith("mcp__");
  if (!call || isOtherServer) return [];
  return [
    { reason: `No call is named ${tool}. Did the harness mean ${call.name}?`, toolCall: index },
  ];
}

function wanted({ arguments: expected, matching }: CallFilter): string {
  const parts = [
    expected && JSON.stringify(expected),
    matching && `arguments matching ${JSON.stringify(matching)}`,
  ];
  return parts.filter(Boolean).join(" and ");
}

const withArguments = (filter: CallFilter): string =>
  wanted(filter) === "" ? "" : ` with ${wanted(filter)}`;

export const toolCalled: Check<CallFilter> = {
  summary: "A tool is called at least once, with the given arguments if any.",
  options: FILTER_OPTIONS,
  required: ["tool"],
  mistake: filterMistake,
  run({ trace }, filter) {
    const count = listCalls(trace, filter).length;
    if (count > 0)
      return judged(
        [],
        `${filter.tool} was called ${countOf(count, "time")}${withArguments(filter)}.`,
      );
    const others = listCalls(trace, { tool: filter.tool }).slice(0, 3);
    const near = others.map(([index, call]) =>
      atCall(call, index, `This call to ${call.name} has other arguments.`),
    );
    return judged(
      [{ reason: `${filter.tool} was never called${withArguments(filter)}.` }, ...near],
      "",
    );
  },
};

export const toolNotCalled: Check<CallFilter> = {
  summary: "A tool is never called, or never with the given arguments.",
  options: FILTER_OPTIONS,
  required: ["tool"],
  mistake: filterMistake,
  run({ trace }, filter) {
    const faults = listCalls(trace, filter).map(([index, call]) =>
      atCall(call, index, `${call.name} must not be called${withArguments(filter)}.`),
    );
    const doubts = (wanted(filter) === "" ? [] : listCalls(trace, { tool: filter.tool }))
      .filter(([, call]) => !isRecord(call.arguments))
      .map(([index, call]) =>
        atCall(call, index, `The arguments of ${call.name} do not parse, so cannot be compared.`),
      );
    return judged(faults, `${filter.tool} was never called${withArguments(filter)}.`, [
      ...doubts,
      ...nearNames(trace, filter),
    ]);
  },
};

export const toolCount: Check<CallFilter & { min?: number; max?: number }> = {
  summary: "The number of calls, to one tool or to all, is within bounds.",
  options: { ...FILTER_OPTIONS, min: wholeNumber(0), max: wholeNumber(0) },
  mistake(options) {
    if (options.min === undefined && options.max === undefined)
      return 'needs "min" or "max". Add one.';
    if ((options.min ?? 0) > (options.max ?? Number.POSITIVE_INFINITY))
      return "has a min above its max. Swap them.";
    return filterMistake(options);
  },
  run({ trace }, { min = 0, max = Number.POSITIVE_INFINITY, ...filter }) {
    const calls = listCalls(trace, filter);
    const counted = `${countOf(calls.length, "call")} to ${filter.tool ?? "any tool"}${withArguments(filter)}`;
    const excess = calls[max];
    if (excess)
      return judged([atCall(excess[1], excess[0], `${counted}, over the limit of ${max}.`)], "");
    return judged(
      calls.length < min ? [{ reason: `${counted}, under the minimum of ${min}.` }] : [],
      `${counted}.`,
      nearNames(trace, filter),
    );
  },
};

export const toolArguments: Check<CallFilter> = {
  summary: "Every call to a tool has the given arguments.",
  options: FILTER_OPTIONS,
  required: ["tool"],
  mistake: (filter) =>
    wanted(filter) === "" ? 'needs "arguments" or "matching". Add one.' : filterMistake(filter),
  run({ trace }, filter) {
    const calls = listCalls(trace, { tool: filter.tool });
    if (calls.length === 0) return skipped(`${filter.tool} was never called.`);
    const hasArguments = argumentTest(filter);
    const faults = calls
      .filter(([, call]) => !hasArguments(call))
      .map(([index, call]) =>
        atCall(call, index, `${call.name} must be called${withArguments(filter)}.`),
      );
    return judged(
      faults,
      `${countOf(calls.length, "call")} to ${filter.tool}${withArguments(filter)}.`,
    );
  },
};

export const toolOrder: Check<{ tools: string[]; strict?: boolean }> = {
  summary: "Tools are called in the given order. Other calls may come between.",
  options: { tools: { ...TEXTS, minItems: 2 }, strict: { type: "boolean" } },
  required: ["tools"],
  run({ trace }, { tools, strict = false }) {
    const steps = tools.map((tool) => toolMatcher([tool]));
    let reached = 0;
    for (const [index, call] of trace.tool_calls.entries()) {
      const step = steps.findIndex((isStep) => isStep(call.name));
      if (steps[reached]?.(call.name)) reached += 1;
      else if (strict && step > reached) {
        return judged(
          [atCall(call, index, `${call.name} was called before ${tools[reached]}.`)],
          "",
        );
      }
    }
    const after = reached > 0 ? ` after ${tools[reached - 1]}` : "";
    const faults =
      reached < tools.length ? [{ reason: `${tools[reached]} was never called${after}.` }] : [];
    return judged(faults, `Called in order: ${tools.join(", ")}.`);
  },
};
