import { refuse } from "../json.ts";
import type { Trace, TraceMessage } from "../types.ts";

// Some agents call tools in words, which a prompt of their own defines. No reader can know every
// such prompt, so a run is refused where its words show a call that was not read.

const NAME = "([\\w.-]{1,100})";
/** How a reply asks for a tool. The one group that matches is its name, where the form has one. */
const WRITTEN_CALL = new RegExp(
  [
    `^\\W{0,4}(?:Action|Tool|Function Name)\\W{0,2}:[* \`]{0,4}([^\\n*\`]{1,100})[*\`]{0,3}\\s{1,9}` +
      "\\W{0,4}(?:Action|Tool|Function) (?:Input|Arguments)\\b",
    `^Thought\\b.{0,2000}\\s{1,9}Action(?: \\d{1,3})?: ?${NAME}(?:[[(]|: )`,
    `"(?:action|tool|tool_name)": ?"([^"\\n]{1,100})",\\s{0,20}"(?:(?:action|tool)_input|` +
      'arg(?:ument)?s|parameters)"',
    `\\{\\s{0,20}"name": ?"${NAME}",\\s{0,20}"(?:arg(?:ument)?s|parameters)": ?[{"](?!\\s*"type")`,
    `<(?:tool|tool_name)>${NAME}</|<invoke name="${NAME}"|<function=${NAME}`,
    `(?:<(?:tool|function)_call>|\\[TOOL_CALLS\\])(?:[^<]{0,40}?"name": ?"${NAME}")?`,
    `(?:^\`\`\`tool_(?:code|call|use)\\s|<[|｜][^\\s>]{0,20}(?:tool|python)[^\\s>]{0,20}>)(?:(?:print\\()?(\\w+)[.(])?`,
    `\\[\\[ ## next_tool_name ## \\]\\]\\s{1,9}${NAME}`,
  ].join("|"),
  "gim",
);
/** How a tool's result is handed back as a user's message. */
const WRITTEN_RESULT =
  /^\s*(?:Observation(?: \d+)?:|<(?:observation|tool_res(?:ponse|ult)|function_results?)\b|\[\w+[^\]\n]{0,300}\] Result:)/i;
const IN_WORDS = "calls a tool in words, and no such call is recorded";
const ENDS_RUN = /^(?:finalanswer|finish|none|na)$/;

const simplify = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

/** An example is in code, and the reply goes on after it. A call is where a reply stops. */
function dropExamples(reply: string): string {
  const parts = reply.split("```");
  const goesOn = parts.length % 2 === 1 && /\w/.test(parts.at(-1) ?? "");
  const isResult = /^\s*Observation:/m.test(parts.at(-1) ?? "");
  const prose =
    goesOn && !isResult ? parts.filter((_, index) => index % 2 === 0).join("\n") : reply;
  return prose.replace(/`<[^`\n]{1,300}`/g, "");
}

function refuseHidden({ role }: TraceMessage, index: number, what: string): never {
  return refuse(
    `message ${index}, of the role ${role}, ${what}. Record the run with a span or an entry for ` +
      "each tool call, or convert it to Pickled's own format, with tool_calls.",
    "trace-incomplete",
  );
}

/**
 * Refuses a trace whose messages show a call that it lacks. With `isPaired`, each result that has
 * a call is a part of that call, so any `tool` message is one that has none.
 */
export function refuseHiddenCalls(trace: Trace, { isPaired }: { isPaired: boolean }): void {
  const { messages, tool_calls: calls } = trace;
  const names = new Set(calls.map(({ name }) => simplify(name)));
  const offered = new Set(trace.tools?.map(({ name }) => name));
  const firstCall = calls[0]?.after_message ?? Number.POSITIVE_INFINITY;
  let results = 0;
  for (const [index, message] of messages.entries()) {
    const { role, content } = message;
    const isOrphan = role === "tool" && (isPaired || index <= firstCall);
    const isWritten = role === "user" && messages[index - 1]?.role === "assistant";
    if (isWritten && WRITTEN_RESULT.test(content)) results += 1;
    if (isOrphan || results > calls.length)
      refuseHidden(message, index, "is the result of a call that is not recorded");
    const opening = role === "assistant" ? /^\W{0,4}([\w.-]+)[(>]/.exec(content)?.[1] : undefined;
    if (opening && offered.has(opening) && !names.has(simplify(opening)))
      refuseHidden(message, index, IN_WORDS);
    if (role !== "assistant" || content.search(WRITTEN_CALL) === -1) continue;
    const written = [...dropExamples(content).matchAll(WRITTEN_CALL)];
    for (const name of new Set(written.map((match) => match.slice(1).find(Boolean)))) {
      const key = simplify(name ?? "");
      const isRead = name === undefined ? calls.length > 0 : names.has(key);
      if (!isRead && !ENDS_RUN.test(key)) refuseHidden(message, index, IN_WORDS);
    }
  }
}
