import { refuse } from "../json.ts";
import { Queues } from "../queues.ts";
import type { Trace, TraceMessage } from "../types.ts";

// Some agents call tools in words, which a prompt of their own defines. No reader can know every
// such prompt, or tell a call that ran from one that is only shown. So the words around a call are
// never read: each call in words needs a recorded one, or its message is marked. Only how the run
// was set up can show that nothing was there to run it.

const NAME = "([\\w.-]{1,100})";
const NAME_KEY = `["']?\\b(?:name|action|function|(?:tool|function|recipient)(?:_?name)?)["']?: ?`;
const INPUT_KEY =
  `["']?\\b(?:arg(?:ument)?s|param(?:eter)?s|(?:action_|tool_)?input)["']?:` +
  `(?! ?\\{\\s{0,20}["']type["'])`;
/** How a reply asks for a tool. The one group that matches is its name, where the form has one. */
const WRITTEN_CALL = new RegExp(
  [
    `^\\W{0,4}(?:Action|Tool|Function Name)\\W{0,2}:[* \`]{0,4}([^\\n*\`]{1,100})` +
      "[*`]{0,3}\\s{1,9}\\W{0,4}(?:(?:Action|Tool|Function) )?" +
      "(?:Input|Arg(?:ument)?s|Parameters)\\b",
    `^Thought\\b.{0,2000}\\s{1,9}Action(?: \\d{1,3})?: ?${NAME}(?:[[(]|: )`,
    `\\[([a-z]{1,40}_\\w{1,60})\\(\\w{1,40}=|\\b([a-z]{1,40}_\\w{1,60}) ?\\{"`,
    `^Action(?: \\d{1,3})?: ?${NAME}[[(]`,
    `"(?:action|tool|tool_name)": ?"([^"\\n]{1,100})",\\s{0,20}${INPUT_KEY}`,
    `${NAME_KEY}["']${NAME}["'],\\s{0,20}${INPUT_KEY} ?[{"']`,
    `${INPUT_KEY} ?\\{[^{}]{0,500}\\},\\s{0,20}${NAME_KEY}["']${NAME}`,
    `<(?:tool|tool_name)>${NAME}</|<(?:invoke|tool\\w{0,5}|function) name="${NAME}"`,
    `<function=${NAME}`,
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
    // `re.search(text)` is another's method, and `refund(id, sum)` a signature.
    "(?<![\\w-])(?<!\\w\\.(?<!functions\\.|tools\\.|default_api\\.))([\\w-]{1,100})" +
      "(?:\\((?![a-zA-Z_][\\w, ]{0,200}\\))|:?\\s{0,3}\\{)|<([\\w-]{1,100})[\\s>/]",
    `: ?["']([\\w-]{1,100})["']`,
    "(?<![\\w-])([a-z]{1,40}[A-Z_][\\w-]{1,60})(?= (?:--\\w|[\"'#[])|\\n#(?!#)|[[=])",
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
/** A chat about code looks the same, but for a prompt that tells of a runner, or its output. */
const TELLS_OF_RUNNER = new RegExp(
  "\\b(?:execut(?:e[ds]?|ion|ing)|runs?|observations?|outputs?|results?|interpreter|sandbox|" +
    "commands?|terminal|shell|bash|autonomous\\w*|environment|actions?|tools?)\\b",
  "i",
);
const PERSON = /^(?:[a-z][^\n]{0,300}\?\s*$|thanks?\b)/i;
const RUNNER_OUTPUT =
  /^\W*(?:(?:exit|return).?code|no output|std(?:out|err)|(?:code|command|execution) (?:out|res))/i;
const ENDS_RUN = /^(?:finalanswer|finish|none|na)$/;

const simplify = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");
const readName = (match: RegExpMatchArray): string => match.slice(1).find(Boolean) ?? "";

/** Where a text first has a call in a known form, beyond the `recorded` calls that follow it. */
function findWrittenCall(
  text: string,
  recorded: string[],
  mayRun: (name: string) => boolean,
): number | undefined {
  const left = new Map<string, number>();
  for (const name of recorded.map(simplify)) left.set(name, (left.get(name) ?? 0) + 1);
  for (const match of text.matchAll(WRITTEN_CALL)) {
    const name = simplify(readName(match));
    if (name === "" ? recorded.length > 0 : ENDS_RUN.test(name) || !mayRun(name)) continue;
    const count = left.get(name) ?? 0;
    if (count === 0) return match.index;
    left.set(name, count - 1);
  }
  return undefined;
}

/** Finds the same for a tool on offer, in any form. */
function openOffered(
  { messages, tools = [], tool_calls: calls }: Trace,
  recorded: Queues<string>,
): (index: number) => number | undefined {
  const offered = new Set(tools.map(({ name }) => name));
  const called = new Set(calls.map(({ name }) => name));
  const listNames = (index: number): RegExpExecArray[] => [
    ...(messages[index]?.content.matchAll(NAME_IN_CODE) ?? []),
  ];
  const spellsItsCall = ({ role }: TraceMessage, index: number): boolean => {
    const own = new Set(role === "assistant" ? recorded.list(String(index)) : []);
    return own.size > 0 && listNames(index).some((match) => own.has(readName(match)));
  };
  // An agent that made its calls without writing them out has another way to make them.
  if (offered.size === 0 || (called.size > 0 && !messages.some(spellsItsCall)))
    return () => undefined;
  return (index) => {
    const own = new Set(recorded.list(String(index)));
    return listNames(index).find((match) => {
      const name = readName(match);
      // A structured answer may name the tool that it came from.
      const isKnown = ((match[1] ?? match[2]) ? own : called).has(name);
      return offered.has(name) && !isKnown && !ENDS_RUN.test(simplify(name));
    })?.index;
  };
}

/** What the model was told of its job. Some models take that as the first user's message. */
const readPrompt = (messages: TraceMessage[]): string =>
  messages
    .filter(({ role, content }, at) => role === "system" || (at === 0 && /^\W*You /.test(content)))
    .map(({ content }) => content)
    .join("\n");

/** Where a trace declares its tools, a name that neither it nor the prompt has is an example's. */
function openRunnable({ messages, tools = [], tool_calls }: Trace): (name: string) => boolean {
  let names: Set<string> | undefined;
  const list = (): string[] => [
    ...[...tools, ...tool_calls].map(({ name }) => name),
    ...(readPrompt(messages).match(/[\w.-]+/g) ?? []),
  ];
  return (name) => {
    names ??= new Set(list().flatMap((one) => [one, ...one.split(/__|\./)].map(simplify)));
    return tools.length === 0 || names.has(name.replace(/^(?:functions|defaultapi)/, ""));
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
  const recorded = new Queues<string>();
  for (const call of calls) recorded.add(String(call.after_message), call.name);
  const findOfferedCall = openOffered(trace, recorded);
  const mayRun = openRunnable(trace);
  const firstCall = calls[0]?.after_message ?? Number.POSITIVE_INFINITY;
  const isToolless = calls.length === 0 && !trace.tools?.length;
  const hasRunner = isToolless && TELLS_OF_RUNNER.test(readPrompt(messages));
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
    const isAnswered = next?.role === "tool" || WRITTEN_RESULT.test(next?.content ?? "");
    const opensAsStep = STEP.test(content);
    const isMeant = (name: string): boolean => isAnswered || opensAsStep || mayRun(name);
    const written = findWrittenCall(content, recorded.list(String(index)), isMeant);
    const at = written ?? findOfferedCall(index);
    if (at === undefined) {
      const answer = next?.role === "user" ? next.content : undefined;
      const isRun = answer && (RUNNER_OUTPUT.test(answer) || (hasRunner && !PERSON.test(answer)));
      if (isToolless && isRun && ENDS_IN_CODE.test(content.trimEnd().slice(-100)))
        message.missing_call = true;
      continue;
    }
    const isStep = !/\w/.test(content.slice(0, at)) || (at === written && opensAsStep);
    if (role === "assistant" && (isStep || isAnswered))
      refuseHidden(message, index, "calls a tool in words, and no such call is recorded");
    message.missing_call = true;
  }
}
