import type { BuildSpec, Config, QuestionSpec } from "@pickled/config";
import type { TaskKind } from "@pickled/receipts";
import { InputError } from "@pickled/system";
import { didYouMean } from "@pickled/system/internal";
import { checkNames } from "../options.ts";

export type Task = QuestionSpec | BuildSpec;

const MOST_NAMES_LISTED = 50;

export const readTaskText = (task: Task): string =>
  "question" in task ? task.question : task.goal;

/** Refuses a filter that names nothing, and lists the names that it could have. */
export function checkFilter(
  option: string,
  wanted: string[] | undefined,
  valid: string[],
  noun: string,
): void {
  checkNames(option, wanted);
  const unknown = wanted?.find((name) => !valid.includes(name));
  if (unknown === undefined) return;
  const more =
    valid.length > MOST_NAMES_LISTED ? ` and ${valid.length - MOST_NAMES_LISTED} more` : "";
  const names =
    valid.length > 0
      ? `Valid names: ${valid.slice(0, MOST_NAMES_LISTED).join(", ")}${more}.`
      : "There is none.";
  const message =
    `\`${option}\` "${unknown}" names no ` + `${noun}.${didYouMean(unknown, valid)} ${names}`;
  throw new InputError({ code: "unknown-filter", message });
}

export const passesFilter = (wanted: string[] | undefined, name: string): boolean =>
  wanted === undefined || wanted.length === 0 || wanted.includes(name);

/** The tasks that have any of the tags. It refuses tags that would leave none. */
export function keepTagged(config: Config, tasks: Task[], tags: string[] | undefined): Task[] {
  const known = new Set([...config.questions, ...config.builds].flatMap((task) => task.tags));
  checkFilter("tags", tags, [...known], "tag");
  if (!tags?.length || tasks.length === 0) return tasks;
  const kept = tasks.filter((task) => task.tags.some((tag) => tags.includes(tag)));
  if (kept.length > 0) return kept;
  const message = `None of the chosen tasks has the tag ${tags.join(" or ")}. Change or leave out \`tags\`.`;
  throw new InputError({ code: "nothing-selected", message });
}

/** The tasks of one kind that a filter keeps. */
export function selectTasks<Kind extends TaskKind>(
  config: Config,
  kind: Kind,
  wanted: string[] | undefined,
  tags?: string[],
): Config[Kind] {
  const tasks: Task[] = config[kind];
  const ids = tasks.map(({ id }) => id);
  checkFilter("tasks", wanted, ids, kind === "questions" ? "question" : "build");
  const named = tasks.filter(({ id }) => passesFilter(wanted, id));
  return keepTagged(config, named, tags) as Config[Kind];
}
