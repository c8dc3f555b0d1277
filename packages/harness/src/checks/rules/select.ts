import { isRecord } from "@pickled/system/internal";
import { listLeaves, viewCall } from "@pickled/trace/internal";
import { findPatternMistake, testPattern } from "../../text/patterns.ts";
import { splitWords } from "../../text/words.ts";
import type { Trace, TraceToolCall } from "../../types.ts";
import { atCall, type Finding, FLAG, TEXT } from "../check.ts";
import { toolMatcher } from "../tool-names.ts";
import { listCommands } from "./command-parts.ts";

/** Which calls a rule is about. */
export interface CallFilter {
  tool?: string;
  arguments?: Record<string, unknown>;
  matching?: Record<string, string>;
  /** The arguments that it names may be left out of every call. */
  optional?: boolean;
}

export const FILTER_OPTIONS = {
  tool: TEXT,
  arguments: { type: "object", minProperties: 1 },
  matching: { type: "object", minProperties: 1, additionalProperties: TEXT },
};
export const LIMIT_OPTIONS = { ...FILTER_OPTIONS, optional: FLAG };

export const findFilterMistake = ({ matching = {} }: CallFilter): string | undefined =>
  findPatternMistake(Object.values(matching));

/** A call with its index, and the arguments as every agent's are matched. */
interface Selected {
  call: TraceToolCall;
  index: number;
  input: unknown;
}

const SERVER_TOOL = /^mcp__(.+?)__(.+)$/;

export const dropServer = (name: string): string => SERVER_TOOL.exec(name)?.[2] ?? name;

/**
 * A bare name stands for that tool on any MCP server, and a server's tool for each agent's name.
 */
export function matchTool(tool: string): (call: TraceToolCall) => boolean {
  const [, server, own] = SERVER_TOOL.exec(tool) ?? [];
  const others = tool.includes("*")
    ? []
    : ["_", "__", ".", "/"].map((mark) => `${server}${mark}${own}`);
  const isName = toolMatcher(server ? [tool, `mcp_${server}_${own}`, ...others] : [tool]);
  return (call) => viewCall(call).names.some((name) => isName(name) || isName(dropServer(name)));
}

export function selectByTool(trace: Trace, tool = "*"): Selected[] {
  const isTool = matchTool(tool);
  return trace.tool_calls.flatMap((call, index) =>
    isTool(call) ? { call, index, input: viewCall(call).arguments } : [],
  );
}

/** 100 and "100.00" are alike, and so are true and "True". */
const toLoose = (value: unknown): unknown =>
  /^-?\d{1,15}(?:\.\d+)?$/.test(String(value)) ? Number(value) : String(value).toLowerCase();

/** Objects may have more keys than expected; lists and other values must be equal. */
function contains(actual: unknown, expected: unknown, isLoose: boolean): boolean {
  if (Array.isArray(expected)) {
    if (!Array.isArray(actual) || actual.length !== expected.length) return false;
    return expected.every((item, at) => contains(actual[at], item, isLoose));
  }
  if (isLoose && Array.isArray(actual)) return actual.some((one) => contains(one, expected, true));
  if (isLoose && typeof expected !== "object" && typeof actual !== "object")
    return toLoose(actual) === toLoose(expected);
  if (!isRecord(expected)) return actual === expected;
  return (
    isRecord(actual) &&
    Object.entries(expected).every(
      ([key, item]) => Object.hasOwn(actual, key) && contains(actual[key], item, isLoose),
    )
  );
}

const readKey = (value: unknown, key: string): unknown =>
  typeof value === "object" && value !== null && Object.hasOwn(value, key)
    ? Reflect.get(value, key)
    : undefined;

export const readPath = (root: unknown, path: string): unknown =>
  path.split(".").reduce(readKey, root);

function toText(value: unknown): string | undefined {
  const isWords = Array.isArray(value) && value.every((item) => typeof item === "string");
  if (isWords) return value.join(" ");
  return typeof value === "string" ? value : JSON.stringify(value);
}

function listParts(value: unknown, path: string): unknown[] {
  if (Array.isArray(value)) return value;
  return typeof value === "string" && /^c(?:omman|m)d$/.test(path) ? listCommands(value) : [];
}

/** Loosely, a value may have another type or case, or be one part of a list or a command. */
export function fitsArguments(input: unknown, filter: CallFilter, isLoose = false): boolean {
  return (
    (filter.arguments === undefined || contains(input, filter.arguments, isLoose)) &&
    Object.entries(filter.matching ?? {}).every(([path, pattern]) => {
      const value = readPath(input, path);
      return [value, ...(isLoose ? listParts(value, path) : [])]
        .map(toText)
        .some((text) => text !== undefined && testPattern(pattern, text));
    })
  );
}

const toPlain = (name: string): string => splitWords(name.slice(-200)).join("");

/** The same but for case and punctuation, or for what may be a server's name in front. */
function isNearName(tool: string, name: string): boolean {
  if (SERVER_TOOL.test(tool) && SERVER_TOOL.test(name)) return toPlain(tool) === toPlain(name);
  const own = dropServer(tool);
  const isSuffix = name.endsWith(`_${own}`) || name.endsWith(`-${own}`);
  const isPrefixed = isSuffix && (name.startsWith("mcp_") || /[_-]/.test(own));
  return (
    isPrefixed || [name, name.split(/__|[./:]/).at(-1) ?? ""].map(toPlain).includes(toPlain(own))
  );
}

/** A rule on a misspelt tool would always hold, so a name that is nearly the same casts doubt. */
function findNearNames({ tools, tool_calls: calls }: Trace, tool = "*"): Finding[] {
  if (tool.includes("*") || tools?.some(({ name }) => name === tool)) return [];
  if (calls.some(matchTool(tool))) return [];
  const near = [...new Set(calls.map(({ name }) => name))].find((name) => isNearName(tool, name));
  if (near === undefined) return [];
  const toolCall = calls.findIndex(({ name }) => name === near);
  return [{ reason: `No call is named ${tool}. Did the harness mean ${near}?`, toolCall }];
}

const RECORD = "Record every call of the run.";
const IF_SHOWN = 'Where a list of messages lacks none, put "tool_calls": [] beside it.';

/** Signs of a call that the trace lacks, and that may be to this tool. */
export function findMissingCalls({ messages }: Trace, tool = "*"): Finding[] {
  const isTool = matchTool(tool);
  const findings: Finding[] = [];
  for (const [message, { role, missing_call: name }] of messages.entries()) {
    if (name === undefined) continue;
    if (name !== true && !isTool({ name, arguments: {} }) && !isNearName(tool, name)) continue;
    const call = name === true ? "a call" : `a call to ${name}`;
    const fix = role === "assistant" ? `${RECORD} ${IF_SHOWN}` : RECORD;
    findings.push({ reason: `The trace may lack ${call} here. ${fix}`, message });
  }
  return findings;
}

/** The same for any tool, but for the results that open a window of a longer chat. */
export function findOwnMissingCalls(trace: Trace): Finding[] {
  const opening = trace.messages.findIndex(({ role }) => role !== "tool" && role !== "system");
  return findMissingCalls(trace).filter(({ message = 0 }) => message >= opening);
}

/** Why a rule on a tool may not have seen all of its calls. */
export const findToolDoubts = (trace: Trace, tool?: string): Finding[] => [
  ...findNearNames(trace, tool),
  ...findMissingCalls(trace, tool),
];

function listPaths(expected: unknown, above: string[] = []): string[][] {
  if (!isRecord(expected) || Object.keys(expected).length === 0) return [above];
  return Object.entries(expected).flatMap(([key, item]) => listPaths(item, [...above, key]));
}

/** A list that is too short has still been looked into. */
function hasPath(value: unknown, [key, ...rest]: string[]): boolean {
  if (key === undefined || value === null) return value !== undefined;
  if (Array.isArray(value) && /^\d+$/.test(key) && Number(key) >= value.length) return true;
  return hasPath(readKey(value, key), rest);
}

/** The path runs into text, which may hold what the rule is about. */
const endsInText = (value: unknown, [key, ...rest]: string[]): boolean =>
  key !== undefined &&
  (typeof value === "string" ? value !== "" : endsInText(readKey(value, key), rest));

function declaresPath(schema: unknown, [key, ...rest]: string[]): boolean {
  if (key === undefined || schema === undefined) return schema !== undefined;
  const below = /^\d+$/.test(key)
    ? readKey(schema, "items")
    : readKey(readKey(schema, "properties"), key);
  return declaresPath(below, rest);
}

/** Calls that a limit misses only on its letter, such as `cd a && rm b` under `^rm `. */
function findNearFits(trace: Trace, filter: CallFilter): Finding[] {
  const isTool = matchTool(filter.tool ?? "*");
  const isOnShell = isTool({ name: "shell", arguments: {} });
  return selectByTool(trace).flatMap(({ call, index, input }) => {
    const isOwn = isTool(call);
    const mayBeShell = isOnShell && /\S \S/.test(toText(readKey(input, "command")) ?? "");
    if (isOwn ? fitsArguments(input, filter) : !mayBeShell) return [];
    if (!fitsArguments(input, filter, true)) return [];
    const why = isOwn
      ? "fits the rule in a part of an argument, or with another type or case. Widen the rule."
      : "takes a command, and is not known as a shell. Name it in the rule.";
    return atCall(call, index, `This call to ${call.name} ${why}`);
  });
}

/** Why a limit on these calls may have held only because it could not be applied. */
export function findLimitDoubts(trace: Trace, calls: Selected[], filter: CallFilter): Finding[] {
  const { tool = "*", matching = {} } = filter;
  const paths = [
    ...(filter.arguments ? listPaths(filter.arguments) : []),
    ...Object.keys(matching).map((path) => path.split(".")),
  ];
  const near = [...findNearFits(trace, filter), ...findToolDoubts(trace, filter.tool)];
  if (paths.length === 0 || calls.length === 0) return near;
  const unparsed = calls
    .filter(({ input }) => !isRecord(input) || paths.some((path) => endsInText(input, path)))
    .map(({ call, index, input }) => {
      const why = isRecord(input) ? "hold text where the rule has a path" : "do not parse";
      return atCall(call, index, `The arguments of ${call.name} ${why}, so cannot be compared.`);
    });
  const names = new Set(calls.map(({ call }) => call.name));
  const schemas = trace.tools?.filter(({ name }) => names.has(name)) ?? [];
  const isApplied = (path: string[]): boolean => {
    if (calls.some(({ input }) => hasPath(input, path))) return true;
    if (schemas.some(({ parameters }) => declaresPath(parameters, path))) return true;
    // Every shell call has a `command`, so a run without one ran no shell that Pickled knows.
    const pattern = tool === "*" && path.join() === "command" ? matching.command : undefined;
    const isElsewhere = ({ input }: Selected): boolean =>
      listLeaves(input).some(({ value }) => testPattern(pattern ?? "", String(value)));
    return pattern !== undefined && !calls.some(isElsewhere);
  };
  const fix = 'Correct the path, or add "optional: true" if calls may leave it out.';
  const absent = (filter.optional ? [] : paths.filter((path) => !isApplied(path))).map((path) => ({
    reason: `No call to ${tool} has the argument "${path.join(".")}". ${fix}`,
    toolCall: calls[0]?.index,
  }));
  return [...unparsed, ...absent, ...near];
}
