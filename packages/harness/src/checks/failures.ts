import { isObject, unpackJson } from "../trace/json.ts";
import type { TraceToolCall } from "../types.ts";

const ERROR_TEXT =
  /^\s*(?:(?:\w{0,40}(?:error|exception)|fatal|failed|failure)\s*(?:[:!(-]|\d{3}\b|$)|error (?:executing|calling|while|occurred)|an error occurred|failed to |traceback \(most recent|<tool_use_error>|(?:HTTP )?[45]\d\d (?:bad|unauth|forbidden|not found|too many|internal|service|gateway))/i;

function reportsError(result: unknown): boolean {
  if (typeof result === "string") return ERROR_TEXT.test(result.slice(0, 200));
  if (!isObject(result)) return false;
  const { error, errors, status } = result;
  const exitCode = result.exit_code ?? result.exitCode;
  return (
    (isObject(error) ? Object.keys(error).length > 0 : Boolean(error)) ||
    (Array.isArray(errors) && errors.length > 0 && !result.data) ||
    result.is_error === true ||
    result.isError === true ||
    result.success === false ||
    result.ok === false ||
    status === "error" ||
    (typeof exitCode === "number" && exitCode !== 0)
  );
}

/** Whether a call failed. Some formats have no flag for it, so a result that reads as an error counts too. */
export function failureOf(call: TraceToolCall): boolean {
  return call.error !== undefined || reportsError(unpackJson(call.result));
}

/** A tool that only takes notes, and so neither makes progress nor recovers from anything. */
export function isThought({ name }: TraceToolCall): boolean {
  return /^(?:think|todo_?write|update_plan|task_tracker|finish)$/i.test(name);
}
