import { refuse } from "../json.ts";
import type { Trace, TraceMessage } from "../types.ts";

// Some agents call tools in words, which a prompt of their own defines. No reader can know every
// such prompt, so a run is refused where its words show a call that was not read.

const NAME = "([\\w.-]{1,100})";
/** How a reply asks for a tool. The one group that matches is its name, where the form has one. */
const WRITTEN_CALL = new RegExp(
  [
    `^\\W{0,4}(?:Action|Tool|Function Name)\\W{0,2}:[* \`]{0,4}([^\\n*\`]{1,100})` +
      "[*`]{0,3}\\s{1,9}\\W{0,4}(?:Action|Tool|Function) (?:Input|Arguments)\\b",
    `^Thought\\b.{0,2000}\\s{1,9}Action(?: \\d{1,3})?: ?${NAME}(?:[[(]|: )`,
    `"(?:action|tool|tool_name)": ?"([^"\\n]{1,100})",\\s{0,20}"(?:(?:action|tool)_input|` +
      'arg(?:ument)?s|parameters)"',
    `\\{\\s{0,20}"name": ?"${NAME}",\\s{0,20}"(?:arg(?:ument)?s|parameters)": ?[{"](?!\\s*"type")`,
    `<(?:tool|tool_name)>${NAME}</|<invoke name="${NAME}"|<function=${NAME}`,
    `(?:<(?:tool|function)_call>|\\[TOOL_CALLS\\])(?:[^<]{0,40}?"name": ?"${NAME}")?`,
    `(?:^\`\`\`tool_(?:code|call|use)\\s|<[|｜][^\\s>]{0,20}(?:tool|python)[^\\s>]{0,20}>)` +
      "(?:(?:print\\()?(\\w+)[.(])?",
    `\\[\\[ ## next_tool_name ## \\]\\]\\s{1,9}${NAME}`,
  ].join("|"),
  "gim",
);
/** How a tool's result is handed back as a user's message. */
const WRITTEN_RESULT = new RegExp(
  "^\\s*(?:Observation(?: \\d+)?:|<(?:observation|tool_res(?:ponse|ult)|function_results?)\\b|" +
    "\\[\\w+[^\\]\\n]{0,300}\\] Result:)",
  "i",
);
const HAS_CODE = /```|<\/\w|\w\(|\{\s*"|^\W*Action\b/im;
/** Words that present what follows as something to look at. */
const PRESENTS = new RegExp(
  "\\b(?:example|e\\.g|for instance|sample|looks? like|like (?:this|so)|such as|as follows|" +
    "here(?:['’]s| is| are) (?!(?:the|my) (?:\\w+ )?call)|" +
    "format|payload|schema|syntax|(?:writes|emits|outputs|returns|corrected|fixed):)",
  "i",
);
const ASKS_ABOUT = /^\W*(?:please )?(?:explain|describe|show me (?:how|an?)|how (?:do|does)) /i;
const INTENDS = /^\W*Thought\b|\b(?:I(?:['’](?:ll|m)| will| am| need| should| must)|let me) /i;
const IN_WORDS = "calls a tool in words, and no such call is recorded";
const MAX_EXAMPLES = 100;
const ENDS_RUN = /^(?:finalanswer|finish|none|na)$/;

const endOf = (match: RegExpMatchArray): number => (match.index ?? 0) + match[0].length;
const simplify = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

/** Whether a reply goes on, past the code that it has at `at`, with words of its own. */
function goesOn(reply: string, at: number, end: number): boolean {
  const before = reply.slice(0, at);
  const isFenced = before.split("```").length % 2 === 0;
  if (isFenced) {
    const close = reply.indexOf("```", end);
    return close !== -1 && /^(?![\s`]*Observation:)[^`]*\w/.test(reply.slice(close + 3));
  }
  const line = before.slice(before.lastIndexOf("\n") + 1);
  // In the middle of a sentence, and not on a line of its own.
  return /`$|[a-z] $/.test(line) && /^[^\n]{0,300}?[`>}\]],? [a-z]/.test(reply.slice(at));
}

/** Whether a reply only shows a call. One that makes a call opens with it, or announces it. */
function isExample(reply: string, match: RegExpMatchArray, question: string): boolean {
  const end = endOf(match);
  const at = end - match[0].replace(/^[`\s]+/, "").length;
  const lead = reply.slice(0, at);
  // The thought of a step that is shown is a part of the example.
  const [opening = ""] = lead.split(/\nThought\b/, 1);
  if (!/[a-z] [a-z]/i.test(opening) || INTENDS.test(opening)) return false;
  return (
    goesOn(reply, at, end) ||
    /[^`]`$| "$/.test(lead.slice(-2)) ||
    PRESENTS.test(lead.slice(-300)) ||
    ASKS_ABOUT.test(question)
  );
}

function refuseHidden({ role }: TraceMessage, index: number, what: string): never {
  return refuse(
    `message ${index}, of the role ${role}, ${what}. Record the run with a span or an entry for ` +
      "each tool call, or convert it to Pickled's own format, with tool_calls.",
    "trace-incomplete",
  );
}

/**
 * Marks each result whose call the trace lacks, and refuses a trace that calls a tool in words.
 * With `isPaired`, a result that has a call is a part of it, so any `tool` message has none.
 */
export function findHiddenCalls(trace: Trace, { isPaired }: { isPaired: boolean }): void {
  const { messages, tool_calls: calls } = trace;
  const names = new Set(calls.map(({ name }) => simplify(name)));
  const offered = new Set(trace.tools?.map(({ name }) => name));
  const firstCall = calls[0]?.after_message ?? Number.POSITIVE_INFINITY;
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
    if (role !== "assistant") continue;
    const opening = /^\W{0,4}([\w.-]+)[(>]/.exec(content)?.[1];
    if (opening && offered.has(opening) && !names.has(simplify(opening)))
      refuseHidden(message, index, IN_WORDS);
    if (content.search(WRITTEN_CALL) === -1) continue;
    const isAnswered = next?.role === "tool" || WRITTEN_RESULT.test(next?.content ?? "");
    const question = previous?.role === "user" ? previous.content : "";
    let examples = 0;
    for (const match of content.matchAll(WRITTEN_CALL)) {
      const name = match.slice(1).find(Boolean)?.trim();
      const key = simplify(name ?? "");
      if (name === undefined ? calls.length > 0 : names.has(key) || ENDS_RUN.test(key)) continue;
      if (isAnswered || ++examples > MAX_EXAMPLES || !isExample(content, match, question))
        refuseHidden(message, index, IN_WORDS);
      // What reads as an example may still have been run.
      const isMention = name === undefined && /^[`"]?[ ,.]/.test(content.slice(endOf(match)));
      const isAlone = name !== undefined && (message.missing_call ?? name) === name;
      if (!isMention) message.missing_call = isAlone ? name : true;
    }
  }
}
