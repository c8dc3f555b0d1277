import { isRecord, type JsonObject, readResult, unpackJson } from "@pickled/trace/internal";
import type { TraceToolCall } from "../../types.ts";
import { readToolName } from "./actions.ts";

/**
 * How an error's text opens. Further in, the same words may be data, such as a log that was read.
 */
const ERROR_OPENINGS = [
  "(?:[\\w.]{0,60}(?:error|exception)|fatal|failed|failure)\\s*(?:[:!(\\]-]|\\d{3}\\b|$)",
  "error (?:executing|calling|while|occurred)|an error occurred|mcp error|" +
    "traceback \\(most recent|<tool_use_error>",
  "(?:failed|unable) to |could(?: not|n't) |(?:permission|access) denied|connection refused",
  "(?:the )?(?:request|command|operation|call|connection|tool(?: call|" +
    " execution)?) (?:failed|timed out)",
  "E(?:CONN[A-Z]+|NOENT|ACCES|PERM|TIMEDOUT|NOTFOUND)\\b|exit (?:code|status):? [1-9]|" +
    "\\w*sh: .*command not found",
  "HTTP(?:/[\\d.]+)? [45]\\d\\d\\b|[45]\\d\\d (?:bad|unauth|forbidden|not found|too many|" +
    "internal|service|gateway)",
];
const ERROR_TEXT = new RegExp(`^\\s*\\[?(?:${ERROR_OPENINGS.join("|")})`, "i");
const NO_ERROR = /^\s*(?:(?:error|failed|failure): *)?(?:none|null|false|0)\s*(?:[,;\n]|$)/i;

function isSet(error: unknown): boolean {
  if (typeof error === "string") return error !== "" && !NO_ERROR.test(error);
  return typeof error === "object" && error !== null
    ? Object.keys(error).length > 0
    : Boolean(error);
}

function hasErrorField(result: JsonObject): boolean {
  const exitCode = result.exit_code ?? result.exitCode ?? result.returncode;
  const httpStatus = result.status_code ?? result.statusCode ?? result.status;
  return (
    isSet(result.error) ||
    (Array.isArray(result.errors) && result.errors.length > 0 && !result.data) ||
    result.is_error === true ||
    result.isError === true ||
    result.success === false ||
    result.ok === false ||
    result.status === "error" ||
    (typeof exitCode === "number" && exitCode !== 0) ||
    (typeof httpStatus === "number" && httpStatus >= 400 && httpStatus < 600)
  );
}

function hasFailedState(result: JsonObject): boolean {
  const isFailed =
    typeof result.status === "string" &&
    /^(?:error|fail(?:ed|ure)?|declined|denied)$/i.test(result.status);
  return isFailed || isSet(result.error_message ?? result.errorMessage);
}

/**
 * Whether a call failed. Some formats have no flag for it, so a result that reads as an error
 * counts too.
 */
export function hasFailed(call: TraceToolCall): boolean {
  if (call.error !== undefined) return true;
  const result = unpackJson(readResult(call.result));
  if (typeof result === "string")
    return ERROR_TEXT.test(result.slice(0, 200)) && !NO_ERROR.test(result.slice(0, 200));
  // A look-up that finds a failed payment has itself worked.
  return (
    isRecord(result) &&
    (hasErrorField(result) ||
      (hasFailedState(result) && readToolName(call.name).reach !== "look-up"))
  );
}

/** A tool that only takes notes, and so neither makes progress nor recovers from anything. */
export function isThought({ name }: TraceToolCall): boolean {
  return /^(?:think|todo_?write|update_plan|task_tracker|finish)$/i.test(name);
}
