import type { ChatTurn } from "./types.ts";

/** What an API adds to a prompt: its own framing, and more to describe tools. */
const ADDED_TOKENS = { plain: 64, withTools: 1024, withWeb: 4096 };

/** The most tokens that a turn's prompt can be, as no token is shorter than a byte. */
export function boundPrompt(turn: ChatTurn): number {
  const kind = turn.web ? "withWeb" : turn.tools?.length ? "withTools" : "plain";
  return Buffer.byteLength(JSON.stringify(turn)) + ADDED_TOKENS[kind];
}
