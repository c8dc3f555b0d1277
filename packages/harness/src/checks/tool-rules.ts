import { quantify } from "@pickled/system/internal";
import { atCall, type Check, FLAG, failed, judged, skipped, TEXTS, wholeNumber } from "./check.ts";
import {
  type CallFilter,
  FILTER_OPTIONS,
  findFilterMistake,
  findLimitDoubts,
  findMissingCalls,
  findToolDoubts,
  fitsArguments,
  LIMIT_OPTIONS,
  matchTool,
  selectByTool,
} from "./rules/select.ts";

/** ` with {"id":7}`, or nothing. */
function withArguments({ arguments: expected, matching }: CallFilter): string {
  const parts = [
    expected && JSON.stringify(expected),
    matching && `arguments matching ${JSON.stringify(matching)}`,
  ].filter(Boolean);
  return parts.length === 0 ? "" : ` with ${parts.join(" and ")}`;
}

export const toolCalled: Check<CallFilter> = {
  summary: "A tool is called at least once, with the given arguments if any.",
  options: FILTER_OPTIONS,
  required: ["tool"],
  mistake: findFilterMistake,
  run({ trace }, filter) {
    const calls = selectByTool(trace, filter.tool);
    const count = calls.filter(({ input }) => fitsArguments(input, filter)).length;
    const others = calls
      .slice(0, 3)
      .map(({ call, index }) =>
        atCall(call, index, `This call to ${call.name} has other arguments.`),
      );
    const never = { reason: `${filter.tool} was never called${withArguments(filter)}.` };
    return judged(
      count > 0 ? [] : [never, ...others, ...findToolDoubts(trace, filter.tool)],
      `${filter.tool} was called ${quantify(count, "time")}${withArguments(filter)}.`,
    );
  },
};

export const toolNotCalled: Check<CallFilter> = {
  summary: "A tool is never called, or never with the given arguments.",
  options: LIMIT_OPTIONS,
  required: ["tool"],
  mistake: findFilterMistake,
  run({ trace }, filter) {
    const calls = selectByTool(trace, filter.tool);
    const what = withArguments(filter);
    const faults = calls
      .filter(({ input }) => fitsArguments(input, filter))
      .map(({ call, index }) => atCall(call, index, `${call.name} must not be called${what}.`));
    const doubts = findLimitDoubts(trace, calls, filter);
    return judged(faults, `${filter.tool} was never called${what}.`, doubts);
  },
};

export const toolCount: Check<CallFilter & { min?: number; max?: number }> = {
  summary: "The number of calls, to one tool or to all, is within bounds.",
  options: { ...LIMIT_OPTIONS, min: wholeNumber(0), max: wholeNumber(0) },
  mistake({ min, max, ...filter }) {
    if (min === undefined && max === undefined) return 'needs "min" or "max". Add one.';
    if (max !== undefined && (min ?? 0) > max) return "has a min above its max. Swap them.";
    return findFilterMistake(filter);
  },
  run({ trace }, { min = 0, max, ...filter }) {
    const all = selectByTool(trace, filter.tool);
    const calls = all.filter(({ input }) => fitsArguments(input, filter));
    const tool = filter.tool ?? "any tool";
    const counted = `${quantify(calls.length, "call")} to ${tool}${withArguments(filter)}`;
    const excess = max === undefined ? undefined : calls[max];
    if (excess)
      return failed(atCall(excess.call, excess.index, `${counted}, over the limit of ${max}.`));
    if (calls.length < min) return failed({ reason: `${counted}, under the minimum of ${min}.` });
    return judged([], `${counted}.`, max === undefined ? [] : findLimitDoubts(trace, all, filter));
  },
};

export const toolArguments: Check<CallFilter> = {
  summary: "Every call to a tool has the given arguments.",
  options: FILTER_OPTIONS,
  required: ["tool"],
  mistake: (filter) =>
    withArguments(filter) ? findFilterMistake(filter) : 'needs "arguments" or "matching". Add one.',
  run({ trace }, filter) {
    const calls = selectByTool(trace, filter.tool);
    const doubts = findToolDoubts(trace, filter.tool);
    if (calls.length + doubts.length === 0) return skipped(`${filter.tool} was never called.`);
    const what = withArguments(filter);
    const faults = calls
      .filter(({ input }) => !fitsArguments(input, filter))
      .map(({ call, index }) => atCall(call, index, `${call.name} must be called${what}.`));
    return judged(faults, `${quantify(calls.length, "call")} to ${filter.tool}${what}.`, doubts);
  },
};

export const toolOrder: Check<{ tools: string[]; strict?: boolean }> = {
  summary: "Tools are called in the given order. Other calls may come between.",
  options: { tools: { ...TEXTS, minItems: 2 }, strict: FLAG },
  required: ["tools"],
  run({ trace }, { tools, strict = false }) {
    const steps = tools.map(matchTool);
    let reached = 0;
    for (const [index, call] of trace.tool_calls.entries()) {
      if (steps[reached]?.(call)) reached += 1;
      else if (strict && steps.findIndex((isStep) => isStep(call)) > reached)
        return failed(atCall(call, index, `${call.name} was called before ${tools[reached]}.`));
    }
    const after = reached > 0 ? ` after ${tools[reached - 1]}` : "";
    const faults =
      reached < tools.length ? [{ reason: `${tools[reached]} was never called${after}.` }] : [];
    const doubts = strict ? tools.slice(1).flatMap((tool) => findMissingCalls(trace, tool)) : [];
    return judged(faults, `Called in order: ${tools.join(", ")}.`, doubts);
  },
};
