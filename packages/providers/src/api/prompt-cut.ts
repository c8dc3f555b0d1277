import { AgentError } from "../agent-error.ts";
import type { Tokens } from "../types.ts";
import type { ChatTurn } from "./types.ts";

/** No window is smaller. A lower count is a server's placeholder, or leaves out its cache. */
const SMALLEST_WINDOW = 1024;
/** English prose has about this many characters to a token, and code has fewer. */
const CHARS_PER_TOKEN = 4.5;

/** Each of these costs a token or more under every common tokenizer. */
const PIECE = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]{1,3}|\p{L}+|\p{N}+/gu;

function countPieces(text: string): number {
  let count = 0;
  while (PIECE.test(text)) count++;
  return count;
}

/** A count of 2,048, 4,096 and so on, give or take a few, is the size of a window. */
const isWindowSize = (count: number): boolean =>
  Math.abs(count - 2 ** Math.round(Math.log2(count))) <= 4;

/** Refuses a reply to a prompt that the server cut to fit its window, as Ollama does unasked. */
export function refuseCutPrompt(agentId: string, turn: ChatTurn, tokens: Tokens): void {
  const read = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  const texts = [turn.system ?? "", turn.source ?? "", ...turn.messages.map((one) => one.content)];
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  if (read < SMALLEST_WINDOW || length / read <= CHARS_PER_TOKEN) return;
  const atLeast = texts.reduce((sum, text) => sum + countPieces(text), 0);
  if (read >= atLeast * (isWindowSize(read) ? 1.2 : 0.9)) return;
  const message =
    `Agent "${agentId}" read only ${read.toLocaleString("en")} tokens of a prompt of about ` +
    `${Math.round(length / 4).toLocaleString("en")}: its server cut the prompt to fit its ` +
    "context window. Raise the window (OLLAMA_CONTEXT_LENGTH in Ollama), or use mode: mcp.";
  throw new AgentError({ code: "prompt-too-long", message });
}
