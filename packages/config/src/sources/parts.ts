import type { Config, SourceSpec } from "../types.ts";

/** The declared sources behind one that stands for a context's list or its project. */
export function listDeclaredSources(config: Config, source: SourceSpec): SourceSpec[] {
  if (source.kind !== "list" && source.kind !== "project") return [source];
  const ids = source.kind === "list" ? source.sources : [source.source ?? []].flat();
  return ids.flatMap((id) => listDeclaredSources(config, config.sources[id] as SourceSpec));
}
