import type { ContextSpec } from "@pickled/config";
import type { AgentContext } from "@pickled/providers";
import { modes } from "@pickled/providers/internal";
import type { LoadedSource } from "../sources.ts";

/** What the agent is given. Nothing where the context needs a source's text and there is none. */
export function giveContext(
  spec: ContextSpec,
  source: LoadedSource | undefined,
): AgentContext | undefined {
  const pointer = source?.pointer;
  return modes[spec.mode].give({ spec, text: source?.text, pointer });
}
