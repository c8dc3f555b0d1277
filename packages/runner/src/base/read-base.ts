import { cpSync, existsSync, realpathSync } from "node:fs";
import { basename, isAbsolute, join, relative, resolve, sep } from "node:path";
import { loadProject, type Project, type SourceSpec } from "@pickled/config";
import { InputError } from "@pickled/system";
import { checkSize, type Plan, type PlannedCell } from "../plan/make-plan.ts";
import { listContexts } from "../plan/outline.ts";
import type { Emit } from "../redactor.ts";
import { findSource, handsOverSource, type LoadedSources, loadSources } from "../sources.ts";
import type { RunOptions } from "../types.ts";
import { type Checkout, withCheckout } from "./checkout.ts";

/** The plan's sources as they were at a git ref. */
export interface Base {
  ref: string;
  commit: string;
  /** Only those that differ from today's. One that was not there has a failure. */
  sources: LoadedSources;
  /** The cells whose agent would have been given something else, and so must run there too. */
  cells: PlannedCell[];
}

const isUnder = (root: string, path: string): boolean => (path + sep).startsWith(root + sep);

/** A new skill, or a new entry of a list, must not hide what happened to the files beside it. */
async function dropNewParts(project: Project): Promise<void> {
  const specs = Object.values(project.config.sources);
  const parts = specs.flatMap((spec) =>
    spec.kind === "list" ? spec.sources : spec.kind === "project" ? (spec.source ?? []) : [],
  );
  const local = parts.filter((id) => project.config.sources[id]?.kind !== "list");
  const read = await loadSources({
    project,
    contexts: local.map((source) => ({ source })),
    offline: true,
  });
  const wasReadable = (id = ""): boolean => read.get(id)?.failure === undefined;
  const wasThere = (path = ""): boolean => existsSync(resolve(project.dir, path));
  for (const spec of specs) {
    if (spec.kind === "list" && spec.sources.some(wasReadable))
      spec.sources = spec.sources.filter(wasReadable);
    if (spec.kind !== "project") continue;
    spec.skills = spec.skills.filter(wasThere);
    if (!wasThere(spec.instructions)) spec.instructions = undefined;
    if (!wasReadable(spec.source)) spec.source = undefined;
  }
}

/** Today's tasks, with the sources as the ref holds them and as its config declares them. */
async function moveProject(project: Project, { root, copy }: Checkout): Promise<Project> {
  const home = realpathSync(project.dir);
  const dir = join(copy, relative(root, home));
  const file = join(dir, basename(project.file));
  const env = { ...project.dotenv, ...project.env };
  const earlier = await loadProject({ path: file, env }).catch(() => undefined);
  const local = Object.entries(earlier?.config.sources ?? {}).filter(
    ([, { kind }]) => kind !== "url",
  );
  // An absolute path would lead back to the working tree.
  const sources: Record<string, SourceSpec> = JSON.parse(
    JSON.stringify({ ...project.config.sources, ...Object.fromEntries(local) }),
    (_key, value) =>
      typeof value === "string" && isAbsolute(value) && isUnder(root, value)
        ? relative(home, value)
        : value,
  );
  const moved = { ...project, dir, file, config: { ...project.config, sources } };
  await dropNewParts(moved);
  return moved;
}

/**
 * Gives the copy today's version of each file that git does not keep, such as a generated one.
 * Returns the ids of the sources that still have something to compare.
 */
function fillUnversioned(
  project: Project,
  today: LoadedSources,
  checkout: Checkout,
  emit: Emit,
): string[] {
  const { root, copy, versioned } = checkout;
  return [...today].flatMap(([id, { spec, text }]) => {
    const unversioned = (text?.documents ?? []).filter(({ file }) => {
      const path = resolve(realpathSync(project.dir), file);
      if (!existsSync(path)) return true;
      if (versioned.has(realpathSync(path))) return false;
      const twin = join(copy, relative(root, path));
      if (isUnder(root, path) && !existsSync(twin)) cpSync(path, twin, { dereference: true });
      return true;
    });
    const isFixed = spec.kind === "url" || unversioned.length === text?.documents.length;
    if (isFixed || unversioned.length > 0) {
      const what = isFixed
        ? "it"
        : `${unversioned[0]?.file}${unversioned.length > 1 ? " and others" : ""}`;
      const message = `Source "${id}": git does not keep ${what}, so \`base\` cannot see a change there.`;
      emit({ type: "warning", message });
    }
    return isFixed ? [] : id;
  });
}

interface BaseOptions {
  options: RunOptions;
  ref: string;
  plan: Plan;
  today: LoadedSources;
  emit: Emit;
  /** Leaves URLs unread. */
  offline?: boolean;
}

/** Reads the other side before anything is spent, so that a ref that cannot serve costs nothing. */
export async function readBase({
  options,
  ref,
  plan,
  today,
  emit,
  offline,
}: BaseOptions): Promise<Base> {
  const { project, signal } = options;
  const counted = plan.cells.filter(({ context }) => !context.control);
  const used = new Set(listContexts(counted).map(({ source }) => source));
  const wanted = new Map([...today].filter(([id]) => used.has(id)));
  const { commit, earlier } = await withCheckout({ project, ref, signal }, async (checkout) => {
    const contexts = fillUnversioned(project, wanted, checkout, emit).map((source) => ({ source }));
    if (wanted.size > 0 && contexts.length === 0) {
      const message =
        `\`base\` has nothing to compare, as git keeps no source of these ${plan.kind}. ` +
        "Point a source at the files in the repository, or use `baseline`.";
      throw new InputError({ code: "bad-base", message });
    }
    const moved = await moveProject(project, checkout);
    return {
      ...checkout,
      earlier: await loadSources({ project: moved, contexts, offline, signal }),
    };
  });

  const sources = new Map(
    [...earlier].filter(([id, { text }]) => text?.sha256 !== today.get(id)?.text?.sha256),
  );
  for (const { failure } of sources.values()) {
    const message = `At ${ref}: ${failure?.message} Its cells count as new, and are not compared.`;
    if (failure) emit({ type: "warning", message });
  }
  const cells = counted.filter(
    ({ context }) => handsOverSource(context) && findSource(sources, context)?.text,
  );
  checkSize(plan.kind, [...plan.selected, ...cells], options.maxCells);
  return { ref, commit, sources, cells };
}
