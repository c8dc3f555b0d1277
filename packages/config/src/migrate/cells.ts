import { joinedContext, type Toolsets } from "./contexts.ts";
import { DEFAULT_AGENT } from "./declarations.ts";
import type { Draft } from "./draft.ts";
import type { Old } from "./old.ts";

/** What the whole old file gives each of its tasks. */
export interface Surroundings {
  toolsets: Toolsets;
  /** The top-level `matrix`, which holds the defaults for scenarios. */
  matrix: Old;
}

const AGENT_AXIS = ["interfaces", "target", "targets"] as const;
const TOOL_AXIS = ["toolsets", "context", "contexts"] as const;

export function noteOtherAxes(matrix: Old): void {
  matrix.noteOtherKeys([...AGENT_AXIS, ...TOOL_AXIS, "sources"]);
}

/** The first of these lists that names anything. */
function firstNames(...lists: Old[]): string[] | undefined {
  const list = lists.find((one) => one.items().length > 0);
  return list && [...new Set(list.texts())];
}

export function migrateTaskAgents(draft: Draft, task: Old, { matrix }: Surroundings): string[] {
  const ownAxis = task.child("matrix").child(...AGENT_AXIS);
  const named = firstNames(ownAxis, task.child("agents", "target"), matrix.child(...AGENT_AXIS));
  const isImplicit = named ? named.includes("default") : draft.agents.size === 0;
  if (isImplicit && !draft.agents.has("default") && !draft.lostAgents.has("default")) {
    draft.agents.set("default", DEFAULT_AGENT);
    task.note(
      `declares no agent, so "default" was added: ${DEFAULT_AGENT.provider} with ${DEFAULT_AGENT.model}.`,
    );
  }
  if (named) return named.filter((name) => !draft.lostAgents.has(name));
  if (draft.agents.has("default")) return ["default"];
  const [first = ""] = draft.agents.keys();
  if (draft.agents.size > 1) task.note(`names no agent, and was given the first, "${first}".`);
  return [first];
}

function scenarioSources(draft: Draft, task: Old, { matrix }: Surroundings): string[] {
  const axis = firstNames(task.child("matrix").child("sources"), matrix.child("sources"));
  const surfaces = task
    .child("compareSurfaces")
    .items()
    .map((surface) => surface.texts());
  const cited = firstNames(task.child("requiredSources"));
  if (cited) {
    task
      .child("requiredSources")
      .note(`the check that answers cite ${cited.join(", ")} has no equivalent.`);
  }
  if (axis && surfaces.length === 0) return axis;
  const groups = surfaces.length > 0 ? surfaces : [cited ?? [...draft.sources.keys()]];
  if (groups.some((group) => group.length > 1)) {
    task.note(
      "was given several sources at once. A context has one, so each now has its own context.",
    );
  }
  const sources = [...new Set([...(axis ?? []), ...groups.flat()])];
  return sources.length > 0 ? sources : ["none"];
}

export function migrateTaskContexts(draft: Draft, task: Old, surroundings: Surroundings): string[] {
  const named = task.child("access", "contexts");
  if (named.isGiven) return named.texts();
  const { toolsets, matrix } = surroundings;
  const ownMatrix = task.child("matrix");
  noteOtherAxes(ownMatrix);
  if (task.path[0] !== "scenarios" && draft.contexts.size > 0) {
    task.note("names no access path, and was given every context.");
    return [...draft.contexts.keys()];
  }
  const tools = firstNames(
    ownMatrix.child(...TOOL_AXIS),
    task.child("context"),
    matrix.child(...TOOL_AXIS),
  );
  const ids = scenarioSources(draft, task, surroundings).flatMap((source) =>
    (tools ?? ["none"]).map((toolset) => joinedContext(draft, toolsets, toolset, source)),
  );
  return [...new Set(ids)];
}
