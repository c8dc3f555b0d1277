import { failWithExitCode, type Outcome, TOOL_ERROR } from "../builder.ts";
import { asRecord, asString, isRecord, type JsonObject } from "../json.ts";
import { readResult } from "./content.ts";

const FAILED = /^(error|failed|failure|incomplete|retried|denied)$/i;
const DENIED: Outcome = { error: "the call was denied", denied: true };

export function describeError(error: unknown): Outcome {
  if (!error) return {};
  if (error === true) return { error: TOOL_ERROR };
  return { error: asString(error) ?? (asString(asRecord(error).message) || JSON.stringify(error)) };
}

/** A tool's output, out of the wrapper that its SDK puts around it. */
export function readOutput(output: unknown): Outcome {
  if (Array.isArray(output) && output.length > 0 && output.every((one) => asRecord(one).outcome)) {
    const failure = output.map(({ outcome }) =>
      failWithExitCode(outcome.exit_code ?? outcome.exitCode),
    );
    const result = output.map(({ stdout = "", stderr = "" }) => `${stdout}${stderr}`).join("\n");
    return { result, ...failure.find(({ error }) => error) };
  }
  if (!isRecord(output)) return { result: readResult(output) };
  const { type, value, text, content, isError } = output;
  if (type === "execution-denied") return { result: asString(output.reason) ?? "", ...DENIED };
  if ("value" in output && /^((error-)?(text|json)|content)$/.test(asString(type) ?? ""))
    return { result: readResult(value), ...describeError(asString(type)?.startsWith("error")) };
  if (type === "text" && typeof text === "string") return { result: text };
  const isMcp = typeof isError === "boolean" || Object.keys(output).length === 1;
  if (isMcp && Array.isArray(content))
    return { result: readResult(content), ...describeError(isError) };
  return { result: output, ...describeError(asString(type)?.endsWith("_tool_result_error")) };
}

/** The outcome in a result's part or message, or in a call that carries its own. */
export function readOutcome(holder: JsonObject): Outcome {
  const { output, result, content, response, results, tools, outputs, error, errorText } = holder;
  if (holder.state === "output-denied") return DENIED;
  const value =
    output ??
    result ??
    content ??
    response ??
    results ??
    outputs ??
    tools ??
    errorText ??
    holder.server_tool_call_response;
  // Each SDK has its own name for the flag, such as `is_error` or `tool_call_error`.
  const isFlagged =
    holder.success === false ||
    Object.entries(holder).some(([key, flag]) => /error$|^exception$/i.test(key) && Boolean(flag));
  return {
    ...describeError(isFlagged || FAILED.test(asString(holder.status ?? holder.outcome) ?? "")),
    ...readOutput(value),
    ...describeError(error ?? errorText),
  };
}

/** Gemini wraps a result as `{output}` or `{error}`, and passes any other object as it is. */
export function readGeminiResponse(response: unknown): Outcome {
  const { output, error, ...rest } = asRecord(response);
  const isWrapper = Object.keys(rest).length === 0 && (output ?? error) !== undefined;
  return isWrapper ? { result: output ?? error, ...describeError(error) } : readOutput(response);
}
