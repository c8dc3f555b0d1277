import type { AgentSpec } from "@pickled/config";

/** How often one call may use each of a provider's web tools. */
export const MAX_WEB_USES = 10;

/** The largest of any model with such tools, for one whose own is not known. */
const LARGEST_WINDOW = 1_050_000;
const OPENAI_SEARCH_WINDOW = 128_000;

/**
 * The most that a provider's web tools add to one call. After each use the model runs again, and
 * its whole context is billed again. No setting limits the size of a search result or of a PDF, so
 * only the window does. Anthropic pauses a call after ten such rounds. OpenAI ends them at
 * `max_tool_calls`, and its `max_output_tokens` covers them all.
 */
export function boundWebUse(
  { provider }: AgentSpec,
  call: { promptTokens: number; maxTokens: number; window: number | undefined },
): { input: number; output: number } {
  const { promptTokens, maxTokens, window = LARGEST_WINDOW } = call;
  if (provider === "anthropic")
    return { input: MAX_WEB_USES * window, output: MAX_WEB_USES * maxTokens };
  const round = Math.min(window, promptTokens + OPENAI_SEARCH_WINDOW + maxTokens);
  return { input: MAX_WEB_USES * round, output: 0 };
}
