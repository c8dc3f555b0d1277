import { joinedContext, type Toolsets } from "./contexts.ts";
import { DEFAULT_AGENT } from "./declarations.ts";
import {
  child,
  type Draft,
  firstChild,
  isGiven,
  items,
  note,
  noteOtherKeys,
  type Old,
  texts,
} from "./draft.ts";

/** What the whole old file gives each of its tasks. */
export interface Surroundings {
  toolsets: Toolsets;
  /** The top-level `matrix`, which holds the defaults for scenarios. */
  matrix: Old;
}

const AGENT_AXIS = ["interfaces", "target", "targets"] as const;
const TOOL_AXIS = ["toolsets", "context", "contexts"] as const;

export function noteOtherAxes(draft: Draft, matrix: Old): void {
  noteOtherKeys(draft, matrix, [...AGENT_AXIS, ...TOOL_AXIS, "sources"]);
}

/** The first of these lists that names anything. */
function firstNames(draft: Draft, ...lists: Old[]): string[] | undefined {
  const list = lists.find((one) => items(one).length > 0);
  return list && [...new Set(texts(draft, list))];
}

export function migrateTaskAgents(draft: Draft, task: Old, { matrix }: Surroundings): string[] {
  const ownAxis = firstChild(child(task, "matrix"), ...AGENT_AXIS);
  const named = firstNames(
    draft,
    ownAxis,
    firstChild(task, "agents", "target"),
    firstChild(matrix, ...AGENT_AXIS),
  );
  const isImplicit = named ? named.includes("default") : draft.agents.size === 0;
  if (isImplicit && !draft.agents.has("default") && !draft.lostAgents.has("default")) {
    draft.agents.set("default", DEFAULT_AGENT);
    note(
      draft,
      task,
      `declares no agent, so "default" was added: ${DEFAULT_AGENT.provider} with ${DEFAULT_AGENT.model}.`,
    );
  }
  if (named) return named.filter((name) => !draft.lostAgents.has(name));
  if (draft.agents.has("default")) return ["default"];
  const [first = ""] = draft.agents.keys();
  if (draft.agents.size > 1)
    note(draft, task, `names no agent, and was given the first, "${first}".`);
  return [first];
}

function scenarioSources(draft: Draft, task: Old, { matrix }: Surroundings): string[] {
  const axis = firstNames(draft, child(child(task, "matrix"), "sources"), child(matrix, "sources"));
  const surfaces = items(child(task, "compareSurfaces")).map((surface) => texts(draft, surface));
  const cited = firstNames(draft, child(task, "requiredSources"));
  if (cited) {
    note(
      draft,
      child(task, "requiredSources"),
      `the check that answers cite ${cited.join(", ")} has no equivalent.`,
    );
  }
  if (axis && surfaces.length === 0) return axis;
  const groups = surfaces.length > 0 ? surfaces : [cited ?? [...draft.sources.keys()]];
  if (groups.some((group) => group.length > 1)) {
    note(
      draft,
      task,
      "was given several sources at once. A context has one, so each now has its own context.",
    );
  }
  const sources = [...new Set([...(axis ?? []), ...groups.flat()])];
  return sources.length > 0 ? sources : ["none"];
}

export function migrateTaskContexts(draft: Draft, task: Old, surroundings: Surroundings): string[] {
  const named = firstChild(task, "access", "contexts");
  if (isGiven(named)) return texts(draft, named);
  const { toolsets, matrix } = surroundings;
  const ownMatrix = child(task, "matrix");
  noteOtherAxes(draft, ownMatrix);
  if (task.path[0] !== "scenarios" && draft.contexts.size > 0) {
    note(draft, task, "names no access path, and was given every context.");
    return [...draft.contexts.keys()];
  }
  const tools = firstNames(
    draft,
    firstChild(ownMatrix, ...TOOL_AXIS),
    child(task, "context"),
    firstChild(matrix, ...TOOL_AXIS),
  );
  const ids = scenarioSources(draft, task, surroundings).flatMap((source) =>
    (tools ?? ["none"]).map((toolset) => joinedContext(draft, toolsets, toolset, source)),
  );
  return [...new Set(ids)];
}
