import { stripVTControlCharacters } from "node:util";
import { formatBytes } from "@pickled/system/internal";
import { AgentError } from "./agent-error.ts";

export const MAX_ANSWER_BYTES = 4 * 2 ** 20;

export function refuseLongReply(agentId: string, maxBytes: number): AgentError {
  const message =
    `Agent "${agentId}" gave a reply over the limit of ${formatBytes(maxBytes)}. ` +
    "Check its model and base URL, or set maxTokens.";
  return new AgentError({ code: "reply-too-large", message });
}

const TAGS = ["think", "thinking", "thought", "reasoning", "seed:think", "mm:think"];

/** What opens and closes reasoning, in the chat templates of open models and in their CLIs. */
const WRAPPERS: [open: string, close: string][] = [
  ...TAGS.map((tag): [string, string] => [`<${tag}>`, `</${tag}>`]),
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
  ["<|begin_of_thought|>", "<|end_of_thought|>"],
  ["<|START_THINKING|>", "<|END_THINKING|>"],
  ["<|channel|>analysis", "<|channel|>final<|message|>"],
  ["<|channel>thought", "<channel|>"],
  ["Thinking...\n", "...done thinking."],
];

const joinMarks = (side: 0 | 1): string =>
  WRAPPERS.map((marks) => marks[side].replace(/[|.[\]]/g, "\\$&")).join("|");

const MARK = new RegExp(`(${joinMarks(0)})|${joinMarks(1)}`, "gi");

/** A mark in code, in quotes or in the middle of a sentence is the subject of the answer. */
function isQuoted(before: string, after: string): boolean {
  if ((before.match(/^[ \t]*(```|~~~)/gm)?.length ?? 0) % 2 === 1) return true;
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if ((line.match(/`+/g)?.length ?? 0) % 2 === 1) return true;
  if (/["'“‘]$/.test(line) && /^["'”’]/.test(after)) return true;
  return /[^\s.!?] +$/.test(line) && /^( +\p{Ll}|[.,;:)])/u.test(after);
}

/** Past this many marks, a reply is about them, or is a loop. */
const MAX_MARKS = 200;

function removeReasoning(text: string): string {
  let answer = "";
  let from = 0;
  let closer: string | undefined;
  let marks = 0;
  let hasMetOpener = false;
  for (const { 0: mark, 1: opener, index } of text.matchAll(MARK)) {
    const end = index + mark.length;
    const before = text.slice(from, index);
    if (closer !== undefined) {
      if (mark.toLowerCase() !== closer) continue;
      [closer, from] = [undefined, end];
    } else if (marks++ > MAX_MARKS) {
      break;
    } else if (isQuoted(before, text.slice(end, end + 9))) {
      hasMetOpener ||= opener !== undefined;
    } else if (opener) {
      hasMetOpener = true;
      const close = WRAPPERS.find(([open]) => open.toLowerCase() === mark.toLowerCase())?.[1] ?? "";
      const opensReply = (answer + before).trim() === "" && /^[<[◁]/.test(mark);
      const opensBlock = /(^|\n)[ \t]*$/.test(before.slice(-99)) && text.includes(close, end);
      if (!opensReply && !opensBlock) continue;
      answer += before;
      closer = close.toLowerCase();
    } else if (!hasMetOpener) {
      // The chat template opened the block, so all that came before is reasoning.
      from = end;
    }
  }
  if (closer !== undefined) return answer.trim();
  return from === 0 ? text : (answer + text.slice(from)).trim();
}

/** A reply without colour codes, and without reasoning, which may have been cut off. */
export function extractAnswer(reply: string): string {
  return removeReasoning(stripVTControlCharacters(reply));
}
