import { isRecord, type JsonObject, readResult, unpackJson } from "@pickled/trace/internal";
import { regex } from "../../text/regex.ts";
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

const isHttpError = (code: unknown): boolean =>
  typeof code === "number" && code >= 400 && code < 600;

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
    isHttpError(httpStatus)
  );
}

/** Words of a failure, where they open what a tool says of its own act. */
const FAILED_STATE = regex("i")`^\W*(?:[\w-]+ ){0,4}?(?<!\b(?:0|no|without) )(error(?!s? \w)|
  fail(?:ed|ure)?\b(?! \w+s\b)|declined|denied|rejected|refused|unsuccessful|sorry|insufficient|
  invalid|forbidden|unauthori[sz]ed|
  not (?:found|authenticated|allowed|permitted|authori[sz]ed|possible)|cannot be|could not)\b`;
const WRAPPERS = ["result", "response", "body", "output", "detail", "message"];

/** `reject_claim` has worked where its result says "rejected". */
function hasFailedState(state: unknown, name: string): boolean {
  const word = typeof state === "string" ? FAILED_STATE.exec(state.slice(0, 200))?.[1] : undefined;
  return word !== undefined && !name.toLowerCase().includes(word.slice(0, 3).toLowerCase());
}

/** Python prints a dict much as JSON. */
const fromPython = (text: string): unknown =>
  text.length < 2000 && text.startsWith("{'")
    ? unpackJson(
        text
          .replace(/'([^']*)'/g, (_, inner) => JSON.stringify(inner))
          .replace(/(?<=: )(?:True|False|None)\b/g, (word) =>
            word === "None" ? "null" : word.toLowerCase(),
          ),
      )
    : text;

function readsAsError(given: unknown, name: string, room = 1): boolean {
  const result = unpackJson(typeof given === "string" ? fromPython(given) : given);
  const { reach } = readToolName(name);
  if (typeof result === "string") {
    if (NO_ERROR.test(result.slice(0, 200))) return false;
    return (
      ERROR_TEXT.test(result.slice(0, 200)) || (reach === "named" && hasFailedState(result, name))
    );
  }
  if (!isRecord(result)) return false;
  if (hasErrorField(result)) return true;
  // A look-up that finds a failed payment has itself worked.
  if (reach === "look-up") return false;
  return (
    hasFailedState(result.status, name) ||
    isSet(result.error_message ?? result.errorMessage ?? result.errmsg) ||
    ("message" in result && isHttpError(result.code)) ||
    (room > 0 && reach === "named" && WRAPPERS.some((key) => readsAsError(result[key], name, 0)))
  );
}

/**
 * Whether a call failed. Some formats have no flag for it, so a result that reads as an error
 * counts too.
 */
export const hasFailed = ({ error, result, name }: TraceToolCall): boolean =>
  error !== undefined || readsAsError(readResult(result), name);

const MISS = regex("i")`^\W*(?:sorry, )?(?:(?:[^\s,:;]+ ){0,4}?(?:not[ _]?found|timed out|
  does(?: not|n['’]t) exist|(?:could|can)(?: ?not|n['’]t) (?:be found|find)|unauthori[sz]ed|
  forbidden)|no such|no(?: \S+){1,3} found|invalid \w+)\b`;

/** Whether a call says that it did not get its record, which need not be a failure of the call. */
export function hasMissed({ name, result }: TraceToolCall): boolean {
  const value = unpackJson(readResult(result));
  if (value === null || value === "null" || value === "None")
    return readToolName(name).reach === "look-up";
  const isMiss = (text: unknown): boolean =>
    typeof text === "string" && text.length < 200 && MISS.test(text);
  if (!isRecord(value)) return isMiss(value);
  const words = Object.keys(value).length > 2 ? [] : ["status", ...WRAPPERS];
  return value.found === false || words.some((key) => isMiss(value[key]));
}

export const hasOutcome = ({ result, error }: TraceToolCall): boolean =>
  result !== undefined || error !== undefined;

/** A tool that only takes notes, and so neither makes progress nor recovers from anything. */
export function isThought({ name }: TraceToolCall): boolean {
  return /^(?:think|todo_?write|update_plan|task_tracker|finish)$/i.test(name);
}
