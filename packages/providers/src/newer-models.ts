import type { ModelPrice } from "@pydantic/genai-prices";

export interface Listing {
  rates: ModelPrice;
  contextWindow?: number;
}

function listClaude(input: number, cacheRead: number, output: number): Listing {
  const rates = {
    input_mtok: input,
    cache_read_mtok: cacheRead,
    cache_write_mtok: input * 1.25,
    output_mtok: output,
    web_searches_kcount: 10,
  };
  return { rates, contextWindow: 1_000_000 };
}

function listGpt(input: number, cacheRead: number, output: number): Listing {
  const tiered = (base: number, longPromptFactor: number): ModelPrice[string] => ({
    base,
    tiers: [{ start: 272_000, price: base * longPromptFactor }],
  });
  const rates = {
    input_mtok: tiered(input, 2),
    cache_read_mtok: tiered(cacheRead, 2),
    cache_write_mtok: tiered(input * 1.25, 2),
    output_mtok: tiered(output, 1.5),
    web_searches_kcount: 10,
  };
  return { rates, contextWindow: 1_050_000 };
}

/**
 * Models that genai-prices 0.1.13 lacks, at the token prices that LiteLLM 1.115.1 lists. Those of
 * Claude 5.6 are the list prices of its release on 21 December 2026.
 */
export const NEWER_MODELS: ReadonlyMap<string, Listing> = new Map([
  ["claude-fable-5-2", listClaude(8, 0.2, 40)],
  ["claude-mythos-5", listClaude(10, 1, 50)],
  ["claude-mythos-5-1", listClaude(10, 0.25, 50)],
  ["claude-mythos-5-2", listClaude(8, 0.2, 40)],
  ["claude-opus-5-6", listClaude(4, 0.2, 20)],
  ["claude-sonnet-5-6", listClaude(2, 0.1, 10)],
  ["gpt-6.1-terra", listGpt(1, 0.05, 5)],
  ["gpt-6.2-astra", listGpt(8, 0.4, 40)],
  ["gpt-6.2-sol", listGpt(2, 0.1, 10)],
  ["gpt-6.3-astra", listGpt(8, 0.4, 40)],
]);
