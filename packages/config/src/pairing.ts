import type { ContextMode } from "@pickled/scoring";
import { CONTEXT_MODES, modeTraits } from "@pickled/scoring/internal";
import { isPrivateUrl } from "./private-address.ts";
import { isPlainSearch, type ProviderName, providerAbilities } from "./providers.ts";
import { listWords } from "./yaml/values.ts";

interface AgentChoice {
  provider: ProviderName;
  api?: unknown;
}

/** The modes that an agent can run. Chat Completions has no web tool. */
export function listModes({ provider, api }: AgentChoice): ContextMode[] {
  const { offers, settings } = providerAbilities[provider];
  const lacksWeb = api === "chat" && settings.includes("api");
  return CONTEXT_MODES.filter((mode) => {
    const { needs } = modeTraits[mode];
    return !needs || (offers.includes(needs) && !(lacksWeb && needs === "web"));
  });
}

/** Why this agent cannot work in this context, if it cannot. */
export function findObstacle(
  agent: AgentChoice,
  { mode, servers = {}, pointer = "" }: { mode: ContextMode; servers?: object; pointer?: string },
): string | undefined {
  const { provider } = agent;
  // A private site is read with Pickled's own tool, which Chat Completions can call.
  const modes = listModes(pointer.split(" and ").some(isPrivateUrl) ? { provider } : agent);
  if (!modes.includes(mode)) {
    const subject = listModes({ provider }).includes(mode)
      ? `${provider} with api: chat`
      : provider;
    return `${subject} has no ${mode} mode, only ${listWords(modes, "and")}`;
  }
  return mode === "mcp" && isPlainSearch(provider) && Object.keys(servers).length > 0
    ? `${provider} has mcp only for a source with no servers`
    : undefined;
}
