import { makeFolder } from "@pickled/testkit";
import { expect, test } from "vitest";
import { addStoppedCalls } from "../src/cli/codex/stopped-calls.ts";

test("calls that Codex stopped take their places among repeats of a streamed command", () => {
  const saved = [
    ["rm -rf a", "exec_command failed: Rejected"],
    ["ls", "Process exited with code 0"],
    ["rm b", "Process exited with code 1"],
    ["rm c", "Process exited with code 1"],
    ["ls", "Process exited with code 0"],
    ["ls", "Process exited with code 2"],
    ["rm d", "all that the script printed"],
  ];
  const lines = saved
    .flatMap(([cmd, output], index) => [
      { type: "function_call", call_id: `c${index}`, name: "exec_command", arguments: { cmd } },
      { type: "function_call_output", call_id: `c${index}`, output },
    ])
    .map((payload) => JSON.stringify({ type: "response_item", payload }));
  const streamed = ["first", "second"].map((id) => ({ id, name: "shell", command: "ls" }));
  const record = { trace: { tool_calls: streamed } };
  addStoppedCalls(record, makeFolder({ "sessions/run.jsonl": lines.join("\n") }));
  expect(record.trace.tool_calls.map(({ id, denied }) => [id, denied])).toEqual([
    ["c0", true],
    ...["first", "c2", "c3", "second", "c5", "c6"].map((id) => [id, undefined]),
  ]);
});
