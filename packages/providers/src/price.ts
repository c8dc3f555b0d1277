import type { AgentSpec, Price } from "@pickled/config";
import { isPlainSearch, type Variables } from "@pickled/config/internal";
import type { ModelPrice } from "@pydantic/genai-prices";
import { findCredential } from "./credential.ts";
import { type Listing, NEWER_MODELS } from "./newer-models.ts";
import type { Tokens } from "./types.ts";

/** What a model costs. Some cost more for each token once a prompt passes a certain length. */
export interface Tariff {
  priceAt(promptTokens: number): Price;
  perWebSearch: number;
  /** A list price gives way to the figure that an agent CLI reports. */
  isListed?: boolean;
}

const flatTariff = (price: Price): Tariff => ({ priceAt: () => price, perWebSearch: 0 });
const FREE = flatTariff({ input: 0, output: 0 });

function rateAt(rate: ModelPrice[string], promptTokens: number): number | undefined {
  if (typeof rate !== "object") return rate;
  return rate.tiers.findLast(({ start }) => promptTokens > start)?.price ?? rate.base;
}

/** A model's own id, where opencode, a gateway or Claude Code writes it in its way. */
function findPlainId(model: string): string {
  const id = model.replace(/^(anthropic|openai|google)\/|\[1m\]$/g, "");
  return id.startsWith("claude-") ? id.replaceAll(".", "-") : id;
}

async function findListing(model: string): Promise<Listing | undefined> {
  const { calcPrice } = await import("@pydantic/genai-prices");
  const id = findPlainId(model);
  const listed = calcPrice({}, model) ?? calcPrice({}, id);
  if (!listed) return NEWER_MODELS.get(id.replace(/-\d{4}-?\d\d-?\d\d$/, ""));
  return { rates: listed.model_price, contextWindow: listed.model.context_window };
}

async function findListedTariff(model: string): Promise<Tariff | undefined> {
  const rates = (await findListing(model))?.rates;
  if (rates?.input_mtok === undefined || rates.output_mtok === undefined) return undefined;
  return {
    priceAt: (promptTokens) => ({
      input: rateAt(rates.input_mtok, promptTokens) as number,
      output: rateAt(rates.output_mtok, promptTokens) as number,
      cacheRead: rateAt(rates.cache_read_mtok, promptTokens),
      cacheWrite: rateAt(rates.cache_write_mtok, promptTokens),
    }),
    perWebSearch: (rateAt(rates.web_searches_kcount, 0) ?? 0) / 1000,
    isListed: true,
  };
}

export interface PriceOptions {
  project: Variables;
  agent: AgentSpec;
}

const LOOPBACK = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;
const HOSTED_ONLY = /(^|[/.])(claude|gemini|grok|gpt-\d|o\d)/;

/** A loopback server that is sent a key, for a model that only its maker runs, is a gateway. */
function runsOnThisMachine({ project, agent }: PriceOptions): boolean {
  const { kind, baseUrl = "" } = findCredential(project, agent);
  if (!URL.canParse(baseUrl) || !LOOPBACK.test(new URL(baseUrl).hostname)) return false;
  return kind === "placeholder" || (agent.model !== undefined && !HOSTED_ONLY.test(agent.model));
}

/** The name to look up. A command's `model` is only a label, and a local one may be any build. */
function findListedName(options: PriceOptions): string | undefined {
  const { provider, model } = options.agent;
  return provider === "command" || runsOnThisMachine(options) ? undefined : model;
}

/** The agent's own `price`, else nothing for a local model, else the bundled list's. */
export async function findTariff(options: PriceOptions): Promise<Tariff | undefined> {
  const { provider, price } = options.agent;
  if (isPlainSearch(provider)) return FREE;
  if (price) return flatTariff(price);
  if (runsOnThisMachine(options)) return FREE;
  const name = findListedName(options);
  return name === undefined ? undefined : findListedTariff(name);
}

export async function findPrice(
  options: PriceOptions & { promptTokens?: number },
): Promise<Price | undefined> {
  return (await findTariff(options))?.priceAt(options.promptTokens ?? 0);
}

/** How many tokens the agent's model can read, where the bundled list says. */
export async function findContextWindow(options: PriceOptions): Promise<number | undefined> {
  const name = findListedName(options);
  return name === undefined ? undefined : (await findListing(name))?.contextWindow;
}

/** In US dollars. */
export function priceTokens({ price, tokens }: { price: Price; tokens: Tokens }): number {
  const { input, output, cacheRead = input, cacheWrite = input } = price;
  const cached = tokens.cacheRead * cacheRead + tokens.cacheWrite * cacheWrite;
  return (tokens.input * input + cached + tokens.output * output) / 1e6;
}

/**
 * Four bytes of UTF-8 to a token, which allows for scripts that take more tokens than English does.
 */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}
