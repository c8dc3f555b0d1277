import schema from "../../schema.json" with { type: "json" };
import { isProviderName } from "../providers.ts";
import { isMapping, type Mapping } from "../yaml/values.ts";
import {
  child,
  type Draft,
  entries,
  freeId,
  isGiven,
  items,
  note,
  noteOtherKeys,
  type Old,
  pick,
  readText,
} from "./draft.ts";

const SOURCE_KEYS = Object.keys(schema.definitions.source.properties);
const AGENT_KEYS = Object.keys(schema.definitions.agent.properties);

/** What older versions ran where a file named no agent or model. */
export const DEFAULT_AGENT = { provider: "claude-code", model: "sonnet" };

function migrateSource(draft: Draft, old: Old): Mapping {
  const isLong = isMapping(old.value);
  if (isLong) noteOtherKeys(draft, old, [...SOURCE_KEYS, "type"]);
  const { path = isLong ? undefined : old.value, ...rest } = pick(old, SOURCE_KEYS);
  if (typeof path !== "string") return rest;
  const type = readText(child(old, "type"));
  const isUrl = type === "url" || /^https?:\/\//i.test(path);
  if (type === undefined && /^\$\{\w+\}/.test(path)) {
    note(
      draft,
      old,
      "starts with a variable, and was taken for a path. Change it to url if it is one.",
    );
  }
  return {
    [isUrl ? "url" : type === "codebase" || path.includes("*") ? "codebase" : "path"]: path,
    ...rest,
  };
}

export function migrateSources(draft: Draft, top: Old): void {
  const docs = child(top, "docs");
  if (isMapping(docs.value)) noteOtherKeys(draft, docs, ["source", "sources"]);
  const lone = items(isMapping(docs.value) ? child(docs, "source") : docs).map(
    (old): [string, Old] => ["docs", old],
  );
  for (const [id, old] of [
    ...entries(draft, child(top, "sources")),
    ...entries(draft, child(docs, "sources")),
    ...lone,
  ]) {
    draft.sources.set(freeId(id, draft.sources), migrateSource(draft, old));
  }
}

export function migrateAgents(draft: Draft, top: Old): void {
  for (const [id, old] of [
    ...entries(draft, child(top, "agents")),
    ...entries(draft, child(top, "targets")),
  ]) {
    const provider = readText(child(old, "provider")) ?? DEFAULT_AGENT.provider;
    if (!isProviderName(provider) && !provider.includes("${")) {
      note(
        draft,
        old,
        `left out, as there is no provider "${provider}". The command provider can run any program.`,
      );
      draft.lostAgents.add(id);
      continue;
    }
    // `category` only repeated what the provider implies.
    noteOtherKeys(draft, old, [...AGENT_KEYS, "category"]);
    const needsModel = provider === DEFAULT_AGENT.provider && !isGiven(child(old, "model"));
    if (needsModel)
      note(
        draft,
        old,
        `names no model, which version 2 needs. It was given "${DEFAULT_AGENT.model}".`,
      );
    draft.agents.set(freeId(id, draft.agents), {
      provider,
      ...(needsModel && DEFAULT_AGENT),
      ...pick(old, AGENT_KEYS),
    });
  }
}

/** The one old threshold applied to every kind of task. */
export function migrateThresholds(draft: Draft, top: Old): Mapping | undefined {
  const old = child(top, "threshold");
  const current = child(top, "thresholds").value as Mapping | undefined;
  if (!isGiven(old)) return current;
  if (Number(old.value) === 0) {
    note(draft, old, "left out, as every run reaches 0.");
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
