import { isMapping, type Mapping } from "../yaml/values.ts";
import { migrateTaskAgents, migrateTaskContexts, type Surroundings } from "./cells.ts";
import { migrateChecks, migrateExamples } from "./checks.ts";
import {
  child,
  type Draft,
  firstChild,
  freeId,
  isGiven,
  items,
  note,
  noteOtherKeys,
  type Old,
  pick,
  readText,
  slug,
} from "./draft.ts";

const SCENARIO_KEYS = ["matrix", "target", "context", "requiredSources", "compareSurfaces"];
const TASK_KEYS = [
  "id",
  "name",
  "kind",
  "prompt",
  "ask",
  "agents",
  "access",
  "contexts",
  "trials",
  ...SCENARIO_KEYS,
];
const QUESTION_KEYS = ["question", "checks", "expected", "traps", "expects", "rejects", "examples"];
const BUILD_KEYS = ["goal", "workspace", "verify", "verifier", "requires", "referenceSolution"];

/** A task's own fields, and what it lacks to load, if anything. */
interface Body {
  fields: Mapping;
  lacks?: string;
}

function questionBody(draft: Draft, task: Old): Body {
  noteOtherKeys(draft, task, [...TASK_KEYS, ...QUESTION_KEYS]);
  const checks = migrateChecks(draft, task);
  const { expects, rejects } = checks;
  const examples = migrateExamples(draft, task, checks);
  if (expects.length + rejects.length === 0) {
    return {
      fields: { expects, examples },
      lacks: "has no checks. Declare a fact and name it in expects",
    };
  }
  return {
    fields: {
      ...(expects.length > 0 && { expects }),
      ...(rejects.length > 0 && { rejects }),
      examples,
    },
  };
}

function buildBody(draft: Draft, task: Old): Body {
  noteOtherKeys(draft, task, [...TASK_KEYS, ...BUILD_KEYS]);
  const old = child(task, "workspace");
  if (isMapping(old.value)) noteOtherKeys(draft, old, ["path", "setup", "timeout"]);
  const setup = items(child(old, "setup")).map(({ value }) => value);
  const place = isMapping(old.value) ? pick(old, ["path", "timeout"]) : { path: old.value };
  const failToPass = items(child(task, "verify")).map((command) => {
    if (!isMapping(command.value)) return { run: command.value };
    noteOtherKeys(draft, command, ["name", "run", "timeout"]);
    return pick(command, ["name", "run", "timeout"]);
  });
  if (failToPass.length > 0) {
    const advice =
      "Move any that passes on the untouched fixture to passToPass: `pickled build --verify-only` names it.";
    note(draft, child(task, "verify"), `its commands are now failToPass. ${advice}`);
  }
  const fields = {
    workspace: { ...place, ...(setup.length > 0 && { setup }) },
    verifier: { failToPass },
    ...pick(task, ["verifier", "requires", "referenceSolution"]),
  };
  const hasVerifier = failToPass.length > 0 || isGiven(child(task, "verifier"));
  return {
    fields,
    lacks: hasVerifier ? undefined : "has no verify command. Add one to failToPass",
  };
}

function migrateTask(draft: Draft, task: Old, surroundings: Surroundings): void {
  const kind = readText(child(task, "kind"));
  const isBuild = kind
    ? kind === "build"
    : task.path[0] === "builds" || isGiven(child(task, "workspace"));
  const name = readText(child(task, "name"));
  const text = firstChild(task, "prompt", "ask", "question", "goal");
  const id = freeId(
    readText(child(task, "id")) ?? slug(name ?? readText(text) ?? "", "task"),
    draft.taskIds,
  );
  draft.taskIds.add(id);

  const agents = migrateTaskAgents(draft, task, surroundings);
  const contexts = migrateTaskContexts(draft, task, surroundings);
  const body = (isBuild ? buildBody : questionBody)(draft, task);
  const lacks =
    body.lacks ?? (agents.length === 0 ? "has no agent left. Name one in agents" : undefined);
  if (lacks) note(draft, task, `"${name ?? id}" ${lacks}. Until then it is kept as a comment.`);
  const fields = {
    id,
    [isBuild ? "goal" : "question"]: text.value,
    agents,
    contexts,
    ...pick(task, ["trials"]),
    ...body.fields,
  };
  (isBuild ? draft.builds : draft.questions).push({
    fields,
    from: task.path,
    isParked: lacks !== undefined,
  });
}

export const TASK_SECTIONS = ["scenarios", "tasks", "questions", "builds"];

export function migrateTasks(draft: Draft, top: Old, surroundings: Surroundings): void {
  for (const task of TASK_SECTIONS.flatMap((section) => items(child(top, section)))) {
    if (isMapping(task.value)) migrateTask(draft, task, surroundings);
    else note(draft, task, "left out, as it is not a mapping.");
  }
}
