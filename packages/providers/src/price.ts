import type { AgentSpec, Price } from "@pickled/config";
import type { ModelPrice } from "@pydantic/genai-prices";
import type { Tokens } from "./types.ts";

/** What a model costs. Some cost more for each token once a prompt passes a certain length. */
export interface Tariff {
  priceAt(promptTokens: number): Price;
  perWebSearch: number;
}

const flatTariff = (price: Price): Tariff => ({ priceAt: () => price, perWebSearch: 0 });

function rateAt(rate: ModelPrice[string], promptTokens: number): number | undefined {
  if (typeof rate !== "object") return rate;
  return rate.tiers.findLast(({ start }) => promptTokens > start)?.price ?? rate.base;
}

async function listedTariff(model: string): Promise<Tariff | undefined> {
  const { calcPrice } = await import("@pydantic/genai-prices");
  const rates = calcPrice({}, model)?.model_price;
  if (rates?.input_mtok === undefined || rates.output_mtok === undefined) return undefined;
  return {
    priceAt: (promptTokens) => ({
      input: rateAt(rates.input_mtok, promptTokens) as number,
      output: rateAt(rates.output_mtok, promptTokens) as number,
      cacheRead: rateAt(rates.cache_read_mtok, promptTokens),
      cacheWrite: rateAt(rates.cache_write_mtok, promptTokens),
    }),
    perWebSearch: (rateAt(rates.web_searches_kcount, 0) ?? 0) / 1000,
  };
}

export async function findTariff({
  provider,
  model,
  price,
}: AgentSpec): Promise<Tariff | undefined> {
  if (provider === "keyword") return flatTariff({ input: 0, output: 0 });
  if (price) return flatTariff(price);
  // A command's `model` is only a label: nothing says how the program uses it.
  return model === undefined || provider === "command" ? undefined : listedTariff(model);
}

/** The agent's own `price`, else its model's in the bundled price list. It uses no network. */
export async function findPrice(options: {
  agent: AgentSpec;
  promptTokens?: number;
}): Promise<Price | undefined> {
  return (await findTariff(options.agent))?.priceAt(options.promptTokens ?? 0);
}

/** In US dollars. */
export function costOf({ price, tokens }: { price: Price; tokens: Tokens }): number {
  const { input, output, cacheRead = input, cacheWrite = input } = price;
  const cached = tokens.cacheRead * cacheRead + tokens.cacheWrite * cacheWrite;
  return (tokens.input * input + cached + tokens.output * output) / 1e6;
}

/** Four bytes of UTF-8 to a token, which allows for scripts that take more tokens than English does. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}
