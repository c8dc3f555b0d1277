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
  const sessions = new Set<string>();
  const steps = new Map<unknown, symbol>();

  function readSubagent(id: string, name: string | undefined): void {
    if (sessions.has(id)) return;
    sessions.add(id);
    const own = /^\w+$/.test(id) ? recording.beside?.open(`${id}.json`) : undefined;
    const fix = `Save them beside this file, with \`opencode export ${id} > ${id}.json\`.`;
    if (own) builder.within(name ?? id, () => readSession(own));
    else refuseGap(recording, "a subagent", fix);
  }

  function readPart(part: JsonObject, role: Role, where: string): void {
    builder.note({ session_id: part.sessionID });
    if (part.type === "step-start") {
      builder.startReply();
      steps.set(part.sessionID, Symbol("step"));
    }
    if (part.type === "text")
      builder.say(part.synthetic ? "system" : role, asString(part.text) ?? "");
    if (part.type !== "tool") return;
    const { input, output, error, metadata, status } = asRecord(part.state);
    const id = asString(part.callID);
    // A call to a tool that is not there is turned into a call to this one.
    if (part.tool === "invalid") {
      const { tool, error: reason = true } = asRecord(input);
      const outcome = { result: output, ...describeError(reason), denied: true } as const;
      builder.call(id, asString(tool) ?? "", {}, outcome);
      return;
    }
    const call = builder.call(id, expectString(part.tool, `${where}: tool`), input, {
      ...((output ?? error) !== undefined && { result: output ?? error }),
      ...describeError(error),
      ...failWithExitCode(asRecord(metadata).exit),
      ...(TURNED_AWAY.test(asString(error) ?? "") && { denied: true }),
    });
    if (steps.has(part.sessionID)) builder.joinReply(call, steps.get(part.sessionID));
    // One that failed or was stopped may have made calls first.
    const session = asString(asRecord(metadata).sessionId);
    if (part.tool === "task" && (session !== undefined || status !== "error"))
      readSubagent(session ?? "ID", asString(asRecord(input).subagent_type));
  }

  function readSession({ records, root }: Recording): void {
    for (const [{ part }, where] of records) readPart(asRecord(part), "assistant", where);
    for (const [{ info, parts }, where] of listRecords(root.messages, "messages")) {
      const role = asRecord(info).role === "user" ? "user" : "assistant";
      for (const [part, at] of listRecords(parts, `${where}.parts`)) readPart(part, role, at);
    }
  }

  readSession(recording);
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
