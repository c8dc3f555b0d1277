import { canonicalJson } from "@pickled/system/internal";
import { getCells, getRuns } from "../cells.ts";
import type { InputChange } from "../comparison-types.ts";
import type { Receipt } from "../types.ts";

/** By id. `undefined` stands for a thing that is there, and of which nothing is known. */
type Versions = Map<string, string | undefined>;

function changesIn(
  kind: InputChange["kind"],
  before: Versions,
  after: Versions,
  show = false,
): InputChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((id): InputChange[] => {
    // An agent or a context that came or went shows in the list of cells.
    if (!before.has(id) || !after.has(id))
      return show ? [] : [{ kind, id, change: after.has(id) ? "added" : "removed" }];
    const [was, is] = [before.get(id), after.get(id)];
    if (was === undefined || is === undefined || was === is) return [];
    return [{ kind, id, change: "changed", ...(show && { before: was, after: is }) }];
  });
}

const mapSources = ({ sources }: Receipt): Versions =>
  new Map(sources.map(({ id, sha256 }) => [id, sha256]));

function mapMatches(statements: Receipt["facts"]): Versions {
  return new Map(Object.entries(statements).map(([id, { match }]) => [id, canonicalJson(match)]));
}

function mapModels({ agents = [] }: Receipt): Versions {
  return new Map(
    agents.map(({ id, provider, model }) => [id, model ? `${provider} ${model}` : provider]),
  );
}

/** An alias can come to mean another model while the config stays the same. */
function mapServedModels(receipt: Receipt): Versions {
  const served = new Map<string, Set<string>>();
  for (const cell of getCells(receipt)) {
    for (const { model } of getRuns(cell)) {
      if (model)
        served.set(
          cell.coord.agent,
          (served.get(cell.coord.agent) ?? new Set<string>()).add(model),
        );
    }
  }
  return new Map([...served].map(([agent, models]) => [agent, [...models].sort().join(", ")]));
}

function mapContexts(receipt: Receipt): Versions {
  return new Map(
    getCells(receipt).map(({ coord, mode, source }) => [
      coord.context,
      source ? `${mode} ${source}` : mode,
    ]),
  );
}

function agentTrait(trait: "version" | "settingsHash"): (receipt: Receipt) => Versions {
  return ({ agents = [] }) => new Map(agents.map((agent) => [agent.id, agent[trait]]));
}

function mapMatcher({ matcher = "substring", claimRulesVersion }: Receipt): Versions {
  const rules =
    matcher === "claim" && claimRulesVersion !== undefined ? ` (rules ${claimRulesVersion})` : "";
  return new Map([["default", matcher + rules]]);
}

/** What differs between two runs besides their results. */
export function inputChanges(baseline: Receipt, current: Receipt): InputChange[] {
  const diff = (
    kind: InputChange["kind"],
    read: (receipt: Receipt) => Versions,
    show = false,
  ): InputChange[] => changesIn(kind, read(baseline), read(current), show);
  const models = diff("model", mapModels, true);
  const hasSameModel = ({ id }: InputChange): boolean => !models.some((model) => model.id === id);
  return [
    ...diff("source", mapSources),
    ...diff("fact", ({ facts }) => mapMatches(facts)),
    ...diff("misstatement", ({ misstatements }) => mapMatches(misstatements)),
    ...models,
    ...diff("model", mapServedModels, true).filter(hasSameModel),
    ...diff("agent", agentTrait("settingsHash")).filter(
      (one) => one.change === "changed" && hasSameModel(one),
    ),
    ...diff("agent", agentTrait("version"), true),
    ...diff("context", mapContexts, true),
    ...diff("matcher", mapMatcher, true),
  ];
}
