import type { AgentSpec } from "@pickled/config";

export const CACHE_BREAKPOINT = { prompt_cache_breakpoint: { mode: "explicit" } } as const;

/** From GPT-5.6 on, a shared prefix is cached only up to a breakpoint. Older models refuse one. */
export function takesCacheBreakpoints({ model = "" }: AgentSpec): boolean {
  const [, major = 0, minor = 0] = /(?:^|\/)gpt-(\d)(?:\.(\d+))?(?!\d)/.exec(model) ?? [];
  return Number(major) > 5 || (Number(major) === 5 && Number(minor) >= 6);
}
