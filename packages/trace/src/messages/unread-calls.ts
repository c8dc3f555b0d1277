import { asRecord, asString, isRecord, type JsonObject, refuse } from "../json.ts";

const CALL_KEY =
  /^((tool|function)_?(call|use|invocation|request|execution_?request)s?|intermediate_?steps)$/i;
const CALL_TYPE = /(tool|function)[-_]?(call|use|invocation)$/i;
const STEP_KEY = /tool|function|call|step|action|command|event|invo|exec|history|traj|log/i;

function isCall(value: JsonObject, key: string): boolean {
  if (CALL_KEY.test(key)) return Object.keys(value).length > 0;
  // A job or a server has a name and arguments too.
  const isStep = !("name" in value) || key === "" || STEP_KEY.test(key);
  const hasArguments = ("args" in value || "arguments" in value) && !("command" in value);
  if (isStep && hasArguments && nameCall(value) !== undefined) return true;
  const action = value.role === "assistant" ? asString(value.action) : undefined;
  if (action && ("thought" in value || /[\s(]/.test(action))) return true;
  return CALL_TYPE.test(asString(value.type) ?? "") || "tool_input" in value;
}

function nameCall(call: JsonObject): string | undefined {
  return asString(call.name ?? call.toolName ?? call.tool ?? asRecord(call.function).name);
}

/** The path to something that looks like a call of a tool, other than of the tools in `read`. */
export function findUnreadCall(value: unknown, read: Set<string>, key = ""): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  if (isRecord(value) && isCall(value, key)) {
    const name = nameCall(value);
    return (name === undefined ? read.size > 0 : read.has(name)) ? undefined : "";
  }
  const isList = Array.isArray(value);
  for (const [name, item] of Object.entries(value)) {
    const path = findUnreadCall(item, read, isList ? key : name);
    if (path !== undefined) return (isList ? `[${name}]` : `.${name.slice(0, 40)}`) + path;
  }
  return undefined;
}

/** No reader knows every SDK, so what it leaves unread is searched for calls. */
export function refuseUnreadCalls(unread: unknown, read: Iterable<string>, where: string): void {
  const path = findUnreadCall(unread, new Set(read));
  if (path === undefined) return;
  refuse(
    `${(where + path).replace(/^\./, "")} holds a tool call in a form that Pickled does ` +
      "not read. " +
      "Convert the run to Pickled's own format.",
    "trace-format",
  );
}

export function omit(record: JsonObject, keys: string[]): JsonObject {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
}
