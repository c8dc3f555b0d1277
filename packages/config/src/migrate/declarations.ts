import { isRecord } from "@pickled/system/internal";
import schema from "../../schema.json" with { type: "json" };
import { isProviderName } from "../providers.ts";
import type { Mapping } from "../yaml/values.ts";
import { type Draft, freeId } from "./draft.ts";
import type { Old } from "./old.ts";

const SOURCE_KEYS = Object.keys(schema.definitions.source.properties);
const AGENT_KEYS = Object.keys(schema.definitions.agent.properties);

/** What older versions ran where a file named no agent or model. */
export const DEFAULT_AGENT = { provider: "claude-code", model: "sonnet" };

function migrateSource(old: Old): Mapping {
  const isLong = isRecord(old.value);
  if (isLong) old.noteOtherKeys([...SOURCE_KEYS, "type"]);
  const { path = isLong ? undefined : old.value, ...rest } = old.pick(SOURCE_KEYS);
  if (typeof path !== "string") return rest;
  const type = old.child("type").text;
  const isUrl = type === "url" || /^https?:\/\//i.test(path);
  if (type === undefined && /^\$\{\w+\}/.test(path)) {
    old.note("starts with a variable, and was taken for a path. Change it to url if it is one.");
  }
  return {
    [isUrl ? "url" : type === "codebase" || path.includes("*") ? "codebase" : "path"]: path,
    ...rest,
  };
}

export function migrateSources(draft: Draft, top: Old): void {
  const docs = top.child("docs");
  if (isRecord(docs.value)) docs.noteOtherKeys(["source", "sources"]);
  const lone = (isRecord(docs.value) ? docs.child("source") : docs)
    .items()
    .map((old): [string, Old] => ["docs", old]);
  for (const [id, old] of [
    ...top.child("sources").entries(),
    ...docs.child("sources").entries(),
    ...lone,
  ]) {
    draft.sources.set(freeId(id, draft.sources), migrateSource(old));
  }
}

export function migrateAgents(draft: Draft, top: Old): void {
  for (const [id, old] of [...top.child("agents").entries(), ...top.child("targets").entries()]) {
    const provider = old.child("provider").text ?? DEFAULT_AGENT.provider;
    if (!isProviderName(provider) && !provider.includes("${")) {
      old.note(
        `left out, as there is no provider "${provider}". The command provider can run any program.`,
      );
      draft.lostAgents.add(id);
      continue;
    }
    // `category` only repeated what the provider implies.
    old.noteOtherKeys([...AGENT_KEYS, "category"]);
    const needsModel = provider === DEFAULT_AGENT.provider && !old.child("model").isGiven;
    if (needsModel)
      old.note(`names no model, which version 2 needs. It was given "${DEFAULT_AGENT.model}".`);
    draft.agents.set(freeId(id, draft.agents), {
      provider,
      ...(needsModel && DEFAULT_AGENT),
      ...old.pick(AGENT_KEYS),
    });
  }
}

/** The one old threshold applied to every kind of task. */
export function migrateThresholds(draft: Draft, top: Old): Mapping | undefined {
  const old = top.child("threshold");
  const current = top.child("thresholds").value as Mapping | undefined;
  if (!old.isGiven) return current;
  if (Number(old.value) === 0) {
    old.note("left out, as every run reaches 0.");
    return current;
  }
  // Scores are whole numbers, so rounding up passes and fails the same runs.
  const score = Number.isFinite(Number(old.value)) ? Math.ceil(Number(old.value)) : old.value;
  const hasBuilds = draft.builds.length > 0;
  return {
    ...((draft.questions.length > 0 || !hasBuilds) && { questions: score }),
    ...(hasBuilds && { builds: score }),
    ...current,
  };
}
