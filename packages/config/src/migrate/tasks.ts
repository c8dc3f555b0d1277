import { isRecord } from "@pickled/system/internal";
import type { Mapping } from "../yaml/values.ts";
import { migrateTaskAgents, migrateTaskContexts, type Surroundings } from "./cells.ts";
import { migrateChecks, migrateExamples } from "./checks.ts";
import { type Draft, freeId, slug } from "./draft.ts";
import type { Old } from "./old.ts";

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
  task.noteOtherKeys([...TASK_KEYS, ...QUESTION_KEYS]);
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

function buildBody(task: Old): Body {
  task.noteOtherKeys([...TASK_KEYS, ...BUILD_KEYS]);
  const old = task.child("workspace");
  if (isRecord(old.value)) old.noteOtherKeys(["path", "setup", "timeout"]);
  const setup = old
    .child("setup")
    .items()
    .map(({ value }) => value);
  const place = isRecord(old.value) ? old.pick(["path", "timeout"]) : { path: old.value };
  const failToPass = task
    .child("verify")
    .items()
    .map((command) => {
      if (!isRecord(command.value)) return { run: command.value };
      command.noteOtherKeys(["name", "run", "timeout"]);
      return command.pick(["name", "run", "timeout"]);
    });
  if (failToPass.length > 0) {
    const advice =
      "Move any that passes on the untouched fixture to passToPass: `pickled build --verify-only` names it.";
    task.child("verify").note(`its commands are now failToPass. ${advice}`);
  }
  const fields = {
    workspace: { ...place, ...(setup.length > 0 && { setup }) },
    verifier: { failToPass },
    ...task.pick(["verifier", "requires", "referenceSolution"]),
  };
  const hasVerifier = failToPass.length > 0 || task.child("verifier").isGiven;
  return {
    fields,
    lacks: hasVerifier ? undefined : "has no verify command. Add one to failToPass",
  };
}

function migrateTask(draft: Draft, task: Old, surroundings: Surroundings): void {
  const kind = task.child("kind").text;
  const isBuild = kind
    ? kind === "build"
    : task.path[0] === "builds" || task.child("workspace").isGiven;
  const name = task.child("name").text;
  const text = task.child("prompt", "ask", "question", "goal");
  const id = freeId(task.child("id").text ?? slug(name ?? text.text ?? "", "task"), draft.taskIds);
  draft.taskIds.add(id);

  const agents = migrateTaskAgents(draft, task, surroundings);
  const contexts = migrateTaskContexts(draft, task, surroundings);
  const body = isBuild ? buildBody(task) : questionBody(draft, task);
  const lacks =
    body.lacks ?? (agents.length === 0 ? "has no agent left. Name one in agents" : undefined);
  if (lacks) task.note(`"${name ?? id}" ${lacks}. Until then it is kept as a comment.`);
  const fields = {
    id,
    [isBuild ? "goal" : "question"]: text.value,
    agents,
    contexts,
    ...task.pick(["trials"]),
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
  for (const task of TASK_SECTIONS.flatMap((section) => top.child(section).items())) {
    if (isRecord(task.value)) migrateTask(draft, task, surroundings);
    else task.note("left out, as it is not a mapping.");
  }
}
