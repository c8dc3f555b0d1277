import type { ContextSpec } from "@pickled/config";
import type { AgentContext } from "@pickled/providers";
import { handsOverSource, type LoadedSource } from "../sources.ts";

/** What the agent is given. Nothing where the context needs a source's text and there is none. */
export function agentContextOf(
  context: ContextSpec,
  source: LoadedSource | undefined,
): AgentContext | undefined {
  if (handsOverSource(context)) {
    if (source?.text === undefined) return undefined;
    return context.mode === "inject"
      ? { mode: "inject", source: source.text }
      : { mode: "mcp", served: source.text };
  }
  // `location` is the form that may be shown, and a URL may need its query to work.
  const pointer = source?.spec.kind === "url" ? source.spec.url : source?.location;
  if (context.mode === "mcp") return { mode: "mcp", servers: context.servers, pointer };
  return context.mode === "web" ? { mode: "web", pointer } : { mode: "memory" };
}
