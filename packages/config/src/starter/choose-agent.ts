import { findProgram } from "@pickled/system/internal";
import { PROVIDER_NAMES, providerAbilities } from "../providers.ts";
import type { ProviderName } from "../types.ts";
import { lookupVariable, type Variables } from "../variables.ts";
import { findCodexModel } from "./codex-model.ts";

export interface StarterAgent {
  id: string;
  provider: ProviderName;
  /** Its lines in the file, after `provider`. */
  settings: string[];
  /** Why it was picked, or what it still needs. */
  remark: string;
}

function readiness(
  provider: ProviderName,
  variables: Variables,
): { isReady: boolean; remark: string } {
  const { program, keyVariables } = providerAbilities[provider];
  if (provider === "keyword")
    return { isReady: true, remark: "plain search, not a model: free, and needs no key" };
  if (provider === "command")
    return { isReady: false, remark: "set its command to your own program" };
  if (program !== undefined) {
    const isReady = findProgram(program, variables.env.PATH) !== undefined;
    return {
      isReady,
      remark: isReady
        ? `${program} is on your PATH`
        : `install ${program} first: it is not on your PATH`,
    };
  }
  const key = keyVariables.find((name) => lookupVariable(variables, name));
  return {
    isReady: key !== undefined,
    remark: key ? `${key} is set` : `set ${keyVariables[0]} first, or put it in .env`,
  };
}

/** The provider that was asked for, or the first that this machine can run. */
export async function chooseAgent(
  asked: ProviderName | undefined,
  variables: Variables,
): Promise<StarterAgent> {
  const provider =
    asked ?? PROVIDER_NAMES.find((one) => readiness(one, variables).isReady) ?? "keyword";
  const model = provider === "codex-cli" ? await findCodexModel(variables) : undefined;
  return {
    provider,
    ...providerAbilities[provider].starter,
    ...(model && { settings: [`model: ${model}`] }),
    remark: readiness(provider, variables).remark,
  };
}
