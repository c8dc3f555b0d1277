import { failWithExitCode, TraceBuilder } from "../builder.ts";
import {
  asRecord,
  asString,
  expectString,
  isRecord,
  type JsonObject,
  listRecords,
} from "../json.ts";
import { describeError } from "../messages/outcome.ts";
import { type Format, type Recording, refuseGap } from "../recording.ts";
import type { Role, Trace } from "../types.ts";

const TURNED_AWAY = /^(The user (rejected permission|has specified a rule)|Model tried to call)/;

function read(recording: Recording): Trace {
  const builder = new TraceBuilder();

  function readPart(part: JsonObject, role: Role, where: string): void {
    builder.note({ session_id: part.sessionID });
    if (part.type === "step-start") builder.startReply();
    if (part.type === "text")
      builder.say(part.synthetic ? "system" : role, asString(part.text) ?? "");
    if (part.type !== "tool") return;
    const { input, output, error, metadata, status } = asRecord(part.state);
    const id = asString(part.callID);
    // A call to a tool that is not there is turned into a call to this one.
    if (part.tool === "invalid") {
      const { tool, error: reason = true } = asRecord(input);
      builder.call(
        id,
        asString(tool) ?? "",
        {},
        { result: output, ...describeError(reason), denied: true },
      );
      return;
    }
    if (part.tool === "task" && status !== "error")
      refuseGap(recording, "a subagent", "opencode keeps them in a session of their own.");
    builder.call(id, expectString(part.tool, `${where}: tool`), input, {
      ...((output ?? error) !== undefined && { result: output ?? error }),
      ...describeError(error),
      ...failWithExitCode(asRecord(metadata).exit),
      ...(TURNED_AWAY.test(asString(error) ?? "") && { denied: true }),
    });
  }

  for (const [{ part }, where] of recording.records) readPart(asRecord(part), "assistant", where);
  for (const [{ info, parts }, where] of listRecords(recording.root.messages, "messages")) {
    const role = asRecord(info).role === "user" ? "user" : "assistant";
    for (const [part, at] of listRecords(parts, `${where}.parts`)) readPart(part, role, at);
  }
  return builder.finish();
}

/** The output of `opencode run --format json`, or of `opencode export`. */
export const opencode: Format = {
  title: "opencode",
  matches: ({ root, records }) =>
    records.some(([event]) => "sessionID" in event && isRecord(event.part ?? event.error)) ||
    (Array.isArray(root.messages) && isRecord(asRecord(root.messages[0]).info)),
  read,
};
