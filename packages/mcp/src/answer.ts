import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { getMessage, PickledError } from "@pickled/system/internal";

export type Answer = (work: () => unknown) => Promise<CallToolResult>;

/** A tool's value as JSON text, or its refusal in words that the agent can act on. */
export const answer: Answer = async (work) => {
  try {
    return { content: [{ type: "text", text: JSON.stringify(await work()) }] };
  } catch (error) {
    const text =
      error instanceof PickledError
        ? error.message
        : `Pickled hit a fault of its own: ${getMessage(error)}`;
    return { content: [{ type: "text", text }], isError: true };
  }
};

/**
 * Answers one call at a time, so that a turn recorded while the buffer is being graded is not
 * cleared with it.
 */
export function answerInTurn(): Answer {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(() => answer(work));
    last = result;
    return result;
  };
}
