import type { ProviderName } from "@pickled/config";
import type { Provider, ProviderOptions } from "./provider.ts";

type Loader = () => Promise<(options: ProviderOptions) => Provider | Promise<Provider>>;

/** A run loads only the providers that it uses, as the SDKs are slow to start. */
const LOADERS: Record<ProviderName, Loader> = {
  "claude-code": async () => (await import("./cli/claude-code/provider.ts")).claudeCodeProvider,
  "codex-cli": async () => (await import("./cli/codex/provider.ts")).codexProvider,
  "gemini-cli": async () => (await import("./cli/gemini/provider.ts")).geminiProvider,
  opencode: async () => (await import("./cli/opencode/provider.ts")).opencodeProvider,
  anthropic: async () => (await import("./api/api-agent.ts")).apiProvider,
  openai: async () => (await import("./api/api-agent.ts")).apiProvider,
  keyword: async () => (await import("./keyword.ts")).keywordProvider,
  command: async () => (await import("./command.ts")).commandProvider,
};

export async function loadProvider(options: ProviderOptions): Promise<Provider> {
  return (await LOADERS[options.agent.provider]())(options);
}
