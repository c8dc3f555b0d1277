import { AgentError } from "../agent-error.ts";
import type { ChatReply, ChatTurn } from "./types.ts";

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

const countAllPieces = (texts: string[]): number =>
  texts.reduce((sum, text) => sum + countPieces(text), 0);

function isCut(texts: string[], read: number): boolean {
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  if (read < SMALLEST_WINDOW || length / read <= CHARS_PER_TOKEN) return false;
  return read < countAllPieces(texts) * (isWindowSize(read) ? 1.2 : 0.9);
}

/**
 * Refuses a reply where the server kept a part of the request from its model, and said nothing.
 * Ollama cuts a prompt to its window, and llama.cpp drops tools that a chat template does not take.
 */
export function refuseUnreadPrompt(agentId: string, turn: ChatTurn, reply: ChatReply): void {
  const { tokens, countsExactly, toolCalls } = reply;
  if (!tokens || turn.web) return;
  const read = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  const texts = [turn.system ?? "", turn.source ?? "", ...turn.messages.map((one) => one.content)];
  if (isCut(texts, read)) {
    const message =
      `Agent "${agentId}" read only ${read.toLocaleString("en")} tokens of a longer prompt: its ` +
      "server cut the prompt to fit its context window. Raise the window " +
      "(OLLAMA_CONTEXT_LENGTH in Ollama), or use a smaller source or mode: mcp.";
    throw new AgentError({ code: "prompt-too-long", message });
  }
  if (!countsExactly || !turn.tools?.length || toolCalls.length > 0 || turn.messages[1]) return;
  const tools = turn.tools.map(({ name, description = "" }) => `${name} ${description}`);
  if (read >= countAllPieces([...texts, ...tools])) return;
  const message =
    `Agent "${agentId}" was not shown its tools: its model's chat template takes none. ` +
    "Use a model that calls tools, or mode: inject.";
  throw new AgentError({ code: "request-refused", message });
}
