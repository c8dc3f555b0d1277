import { failWithExitCode, type Outcome, TOOL_ERROR } from "../builder.ts";
import { asRecord, asString, isRecord, type JsonObject, unpackJson } from "../json.ts";
import { readResult } from "../messages/content.ts";
import { readOutput } from "../messages/outcome.ts";
import { toCommandLine } from "../shell.ts";

const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d+)/m;
const NOT_RUN = new RegExp(
  "^(?:failed (?:in sandbox|to parse)|exec command rejected|exec_command failed|" +
    "patch rejected|apply_patch verification failed|aborted|Script failed|unsupported call)",
);

/** The call that an event's item reports. `exec --json` and rollouts spell its type apart. */
export function readItemCall(item: JsonObject): { name: string; input: unknown } | undefined {
  const type = asString(item.type ?? item.item_type);
  switch (type?.replaceAll("_", "").toLowerCase()) {
    case "commandexecution":
      return { name: "shell", input: { command: toCommandLine(item.command) } };
    case "filechange":
      return { name: "apply_patch", input: { changes: item.changes } };
    case "websearch":
      return { name: "web_search", input: { query: item.query, ...asRecord(item.action) } };
    case "mcptoolcall":
      return {
        name: `mcp__${asString(item.server)}__${asString(item.tool)}`,
        input: item.arguments,
      };
    case "collabtoolcall":
      return { name: asString(item.tool) ?? "collab_tool_call", input: { prompt: item.prompt } };
    default:
      return undefined;
  }
}

export function readItemOutcome(item: JsonObject): Outcome {
  const { content, structured_content: structured } = asRecord(item.result);
  const isEmpty = Array.isArray(content) && content.length === 0;
  const result =
    item.aggregated_output ??
    item.stdout ??
    readResult(isEmpty ? structured : (content ?? item.result));
  if (item.status === "declined") return { result, error: "the call was declined", denied: true };
  const error = asString(asRecord(item.error).message) || TOOL_ERROR;
  return {
    result,
    ...(item.status === "failed" && { error }),
    ...failWithExitCode(item.exit_code),
  };
}

/** What a tool gave the model. A shell's exit code is in JSON, or in a few lines of header. */
export function readToolOutput(output: unknown): Outcome {
  const packed = asRecord(unpackJson(output));
  const exitCode = isRecord(packed.metadata) ? packed.metadata.exit_code : packed.exit_code;
  if (typeof packed.output === "string" && exitCode !== undefined)
    return { result: packed.output, ...failWithExitCode(exitCode) };
  if (typeof packed.isError === "boolean") return readOutput(packed);
  const result = readResult(isRecord(output) ? (output.content ?? output) : output);
  const header = asString(result)?.slice(0, 300).split("Output:")[0] ?? "";
  const failed = packed.success === false || NOT_RUN.test(header);
  const code = Number(EXIT_CODE.exec(header)?.[1] ?? 0);
  return { result, ...(failed && { error: TOOL_ERROR }), ...failWithExitCode(code) };
}
