import { refuse } from "../json.ts";
import { Queues } from "../queues.ts";
import type { Trace, TraceMessage } from "../types.ts";

// Some agents call tools in words, which a prompt of their own defines. No reader can know every
// such prompt, or tell a call that ran from one that is only shown. So the words around a call are
// never read: each call in words needs a recorded one, or its message is marked.

const NAME = "([\\w.-]{1,100})";
const NAME_KEY = `["']?\\b(?:name|action|function|(?:tool|function|recipient)(?:_?name)?)["']?: ?`;
const INPUT_KEY =
  `["']?\\b(?:arg(?:ument)?s|param(?:eter)?s|(?:action_|tool_)?input)["']?:` +
  `(?! ?\\{\\s{0,20}["']type["'])`;
/** How a reply asks for a tool. The one group that matches is its name, where the form has one. */
const WRITTEN_CALL = new RegExp(
  [
    `^\\W{0,4}(?:Action|Tool|Function Name)\\W{0,2}:[* \`]{0,4}([^\\n*\`]{1,100})` +
      "[*`]{0,3}\\s{1,9}\\W{0,4}(?:(?:Action|Tool|Function) )?(?:Input|Arg(?:ument)?s|Parameters)\\b",
    `^Thought\\b.{0,2000}\\s{1,9}Action(?: \\d{1,3})?: ?${NAME}(?:[[(]|: )`,
    `\\[([a-z]{1,40}_\\w{1,60})\\(\\w{1,40}=|\\b([a-z]{1,40}_\\w{1,60}) ?\\{"`,
    `^Action(?: \\d{1,3})?: ?${NAME}[[(]`,
    `"(?:action|tool|tool_name)": ?"([^"\\n]{1,100})",\\s{0,20}${INPUT_KEY}`,
    `${NAME_KEY}["']${NAME}["'],\\s{0,20}${INPUT_KEY} ?[{"']`,
    `${INPUT_KEY} ?\\{[^{}]{0,500}\\},\\s{0,20}${NAME_KEY}["']${NAME}`,
    `<(?:tool|tool_name)>${NAME}</|<(?:invoke|tool\\w{0,5}|function) name="${NAME}"|<function=${NAME}`,
    `(?:<(?:tool|function)_(?:call|use)>|\\[TOOL_CALLS\\])` +
      `(?:[^<]{0,40}?"name": ?"${NAME}"|\\s{0,20}<(?:tool_)?name>${NAME})?`,
    `(?:^\`\`\`tool_(?:code|call|use)\\s|<[|｜][^\\s>]{0,20}(?:tool|python)[^\\s>]{0,20}>)` +
      "(?:(?:print\\()?(\\w+)[.(])?",
    `\\[\\[ ## next_tool_name ## \\]\\]\\s{1,9}${NAME}|\\bto=functions\\.${NAME}`,
  ].join("|"),
  "gim",
);
/** In any other form, a tool on offer is named as code names it, and not as a sentence does. */
const NAME_IN_CODE = new RegExp(
  [
    "(?<![\\w-])([\\w-]{1,100})(?:\\((?!s\\))|:?\\s{0,3}\\{)|<([\\w-]{1,100})[\\s>/]",
    `: ?["']([\\w-]{1,100})["']`,
    "(?<![\\w-])([a-z]{1,40}[A-Z_][\\w-]{1,60})(?=\\s{1,3}(?:--|[^\\sa-zA-Z(*–—-])|[[=])",
  ].join("|"),
  "g",
);
/** How a tool's result is handed back as a user's message. */
const WRITTEN_RESULT = new RegExp(
  "^\\s*(?:Observation(?: \\d+)?:|<(?:observation|tool_res(?:ponse|ult)|function_results?)\\b|" +
    "(?:Tool|Function)[ _](?:result|output|response)s?:|\\[\\w+[^\\]\\n]{0,300}\\] Result:)",
  "i",
);
const HAS_CODE = /```|<\/\w|\w\(|\{\s*"|^\W*Action\b/im;
/** How a reply opens that is nothing but a step. */
const STEP = /^\s*(?:[{<]|```)|^\W{0,4}(?:Thought|Action)\b/;
/** A runner stops the model at the end of its code, and hands back the output as the user. */
const ENDS_IN_CODE = /(?:```|<\/[\w-]+>|\})$/;
const ENDS_RUN = /^(?:finalanswer|finish|none|na)$/;

const simplify = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");
const readName = (match: RegExpMatchArray): string => match.slice(1).find(Boolean) ?? "";

/** Where a text first has a call in a known form, beyond the `recorded` calls that follow it. */
function findWrittenCall(text: string, recorded: string[]): number | undefined {
  const left = new Map<string, number>();
  for (const name of recorded.map(simplify)) left.set(name, (left.get(name) ?? 0) + 1);
  for (const match of text.matchAll(WRITTEN_CALL)) {
    const name = simplify(readName(match));
    if (name === "" ? recorded.length > 0 : ENDS_RUN.test(name)) continue;
    const count = left.get(name) ?? 0;
    if (count === 0) return match.index;
    left.set(name, count - 1);
  }
  return undefined;
}

/** Finds the same for a tool on offer, in any form. */
function openOffered({ tools = [], tool_calls: calls }: Trace): typeof findWrittenCall {
  const offered = new Set(tools.map(({ name }) => name));
  const called = new Set(calls.map(({ name }) => name));
  return (text, recorded) => {
    const own = new Set(recorded);
    for (const match of offered.size > 0 ? text.matchAll(NAME_IN_CODE) : []) {
      const name = readName(match);
      // A structured answer may name the tool that it came from.
      const isKnown = ((match[1] ?? match[2]) ? own : called).has(name);
      if (offered.has(name) && !isKnown && !ENDS_RUN.test(simplify(name))) return match.index;
    }
    return undefined;
  };
}

function refuseHidden({ role }: TraceMessage, index: number, what: string): never {
  return refuse(
    `message ${index}, of the role ${role}, ${what}. Record the run with a span or an entry for ` +
      "each tool call, or convert it to Pickled's own format, with tool_calls.",
    "trace-incomplete",
  );
}

/**
 * Marks each message that shows a call which the trace lacks, and refuses the trace where that call
 * plainly ran. With `isPaired`, a result that has a call is a part of it, so any `tool` message has
 * none; without, such a message may be a subagent's words.
 */
export function findHiddenCalls(trace: Trace, { isPaired }: { isPaired: boolean }): void {
  const { messages, tool_calls: calls } = trace;
  const findOfferedCall = openOffered(trace);
  const recorded = new Queues<string>();
  for (const call of calls) recorded.add(String(call.after_message), call.name);
  const firstCall = calls[0]?.after_message ?? Number.POSITIVE_INFINITY;
  const isToolless = calls.length === 0 && !trace.tools?.length;
  let results = 0;
  for (const [index, message] of messages.entries()) {
    const { role, content } = message;
    const [previous, next] = [messages[index - 1], messages[index + 1]];
    if (role === "tool" && (isPaired || index <= firstCall)) message.missing_call ??= true;
    const isResult =
      role === "user" && previous?.role === "assistant" && WRITTEN_RESULT.test(content);
    if (isResult && ++results > calls.length) {
      if (HAS_CODE.test(previous.content))
        refuseHidden(message, index, "is the result of a call that is not recorded");
      message.missing_call = true;
    }
    if (role === "user" || role === "system" || message.missing_call) continue;
    const following = recorded.list(String(index));
    const written = findWrittenCall(content, following);
    const at = written ?? findOfferedCall(content, following);
    if (at === undefined) {
      if (isToolless && next?.role === "user" && ENDS_IN_CODE.test(content.trimEnd().slice(-100)))
        message.missing_call = true;
      continue;
    }
    const isStep = !/\w/.test(content.slice(0, at)) || (at === written && STEP.test(content));
    const isAnswered = next?.role === "tool" || WRITTEN_RESULT.test(next?.content ?? "");
    if (role === "assistant" && (isStep || isAnswered))
      refuseHidden(message, index, "calls a tool in words, and no such call is recorded");
    message.missing_call = true;
  }
}
