import { failWithExitCode, type Outcome, TraceBuilder } from "../builder.ts";
import { asRecord, asString, type JsonObject, listRecords, refuse, unpackJson } from "../json.ts";
import { addMessage, type Message, readMessage } from "../messages/message.ts";
import type { Format, Recording } from "../recording.ts";
import type { Trace } from "../types.ts";
import { findRequest } from "./chat.ts";

const RETURN_CODE = /^(?:<exception>[^<]{0,2000}<\/exception>\s*)?<returncode>(-?\d+)</;
const BLOCKS = [
  [/```(?:mswea_bash_command|bash)[ \t]*\n/, "\n```"],
  [/<(?:mswea_bash_command|bash_code)>/, "</"],
] as const;

const joinText = ({ parts }: Message): string =>
  parts.map((part) => (part.type === "text" ? part.text : "")).join("");

function readExitCode(text: string, extra: JsonObject): number | undefined {
  const code =
    extra.returncode ?? RETURN_CODE.exec(text)?.[1] ?? asRecord(unpackJson(text)).returncode;
  return code === undefined || code === null ? undefined : Number(code);
}

/** The agent runs a reply's command only where there is exactly one. */
function findCommands(text: string): string[] {
  const found = BLOCKS.flatMap(([opening, closing]) =>
    text
      .split(opening)
      .slice(1)
      .flatMap((rest) => {
        const end = closing === "</" ? rest.search(/<\/(mswea_)?bash_/) : rest.indexOf(closing);
        return end === -1 ? [] : [rest.slice(0, end).trim()];
      }),
  );
  return found.length === 1 ? found : [];
}

function read(recording: Recording): Trace {
  const builder = new TraceBuilder();
  let waiting = 0;
  for (const [record, where] of listRecords(findRequest(recording).messages, "messages")) {
    const { extra: given, ...own } = record;
    const extra = asRecord(given);
    const items =
      own.object === "response" ? listRecords(own.output, where).map(([one]) => one) : [own];
    for (const item of items) {
      const message = readMessage(item.role === "exit" ? { ...item, role: "user" } : item, where);
      const text = joinText(message);
      const code = readExitCode(text, extra);
      if (message.role === "user" && waiting > 0) {
        const outcome: Outcome = { result: text, ...failWithExitCode(code) };
        builder.answer({}, outcome);
        waiting -= 1;
      } else if (message.role === "user" && code !== undefined) {
        const fix = "Record the run with mini-swe-agent 2, which lists its commands.";
        refuse(
          `${where} is the output of a command that Pickled cannot find. ${fix}`,
          "trace-format",
        );
      } else if (item.role !== "exit") {
        for (const part of message.parts) {
          if (part.type !== "result") continue;
          const exitCode = readExitCode(asString(part.outcome.result) ?? "", extra);
          Object.assign(part.outcome, failWithExitCode(exitCode));
        }
        if (message.role === "assistant" && !message.isItem) builder.startReply();
        addMessage(builder, message);
        if (message.role !== "assistant" || item !== own || own.tool_calls || message.isItem)
          continue;
        const actions = listRecords(extra.actions, `${where}.extra.actions`);
        const commands = extra.actions ? actions.map(([one]) => one.command) : findCommands(text);
        for (const command of commands)
          builder.joinReply(builder.call(undefined, "bash", { command }));
        waiting = commands.length;
      }
    }
  }
  return builder.finish();
}

/** A trajectory of mini-swe-agent, whose commands may be code blocks in its replies. */
export const miniSweAgent: Format = {
  title: "mini-swe-agent",
  matches(recording: Recording): boolean {
    const { messages } = findRequest(recording);
    const isOwn = ({ role, content }: JsonObject): boolean => {
      const text = asString(asRecord([content].flat()[0]).text ?? content) ?? "";
      return role === "assistant"
        ? text.includes("```mswea_bash_command")
        : role === "user" && RETURN_CODE.test(text);
    };
    return (
      Array.isArray(messages) &&
      (asString(recording.root.trajectory_format)?.startsWith("mini-swe-agent") ||
        messages.map(asRecord).some(isOwn))
    );
  },
  read,
};
