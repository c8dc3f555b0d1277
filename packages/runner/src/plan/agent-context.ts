import type { ContextSpec } from "@pickled/config";
import type { AgentContext } from "@pickled/providers";
import { modes } from "@pickled/providers/internal";
import type { LoadedSource } from "../sources.ts";

/** What the agent is given. Nothing where the context needs a source's text and there is none. */
export function giveContext(
  spec: ContextSpec,
  source: LoadedSource | undefined,
): AgentContext | undefined {
  // `location` is the form that may be shown, and a URL may need its query to work.
  const pointer = source?.spec.kind === "url" ? source.spec.url : source?.location;
  return modes[spec.mode].give({ spec, text: source?.text, pointer });
}
