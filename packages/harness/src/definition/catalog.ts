import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { parseYaml } from "@pickled/config/internal";
import {
  describeFileError,
  didYouMean,
  getErrno,
  InputError,
  readTextFile,
} from "@pickled/system/internal";
import type { Catalog, Harness, HarnessCheck, RequiredTrace } from "../types.ts";
import { BUILT_IN_DEFINITIONS } from "./built-ins.ts";

const MAX_HARNESS_BYTES = 2 ** 20;
const BUILT_IN = "built-in";

const ANY_TRACE = { min_messages: 1, roles: [], tool_calls: false, retrieved_documents: false };

/** A harness as it was written, after validation. */
interface Draft {
  value: {
    slug: string;
    description: string;
    version: string | number;
    extend?: string;
    required_trace?: Partial<RequiredTrace>;
    checks?: { check: string; id?: string }[];
  };
  origin: string;
  text: string;
}

const invalid = (message: string): InputError =>
  new InputError({ code: "harness-invalid", message });

/**
 * A check with no id is named for its kind: `tool-called`, then `tool-called-2`. Only an id that
 * was written replaces an inherited check, so that none is dropped by accident.
 */
function joinChecks(inherited: HarnessCheck[], own: Draft["value"]["checks"] = []): HarnessCheck[] {
  const checks = new Map(inherited.map((check) => [check.id, check]));
  const written = new Set(own.map(({ id }) => id));
  for (const { check, id: given, ...options } of own) {
    let id = given ?? check;
    for (let count = 2; given === undefined && (checks.has(id) || written.has(id)); count += 1)
      id = `${check}-${count}`;
    checks.set(id, { id, check, options });
  }
  return [...checks.values()];
}

/** `below` holds the slugs that extend this one, to find a circle. */
function toHarness({ value, origin, text }: Draft, drafts: Draft[], below: string[] = []): Harness {
  const { slug, extend } = value;
  const base = drafts.find((draft) => draft.value.slug === extend);
  const chain = [...below, slug];
  if (extend !== undefined && !base) {
    const hint = didYouMean(extend, new Set(drafts.map((draft) => draft.value.slug)));
    throw invalid(`${origin}: there is no harness "${extend}" to extend.${hint || " Correct it."}`);
  }
  if (extend !== undefined && chain.includes(extend))
    throw invalid(
      `${origin}: "extend" goes in a circle, ${[...chain, extend].join(" → ")}. Remove one.`,
    );
  const parent = base && toHarness(base, drafts, chain);
  return {
    slug,
    description: value.description.trim(),
    version: String(value.version),
    required_trace: { ...(parent?.required_trace ?? ANY_TRACE), ...value.required_trace },
    checks: joinChecks(parent?.checks ?? [], value.checks),
    origin,
    definition: parent ? `${text.trimEnd()}\n---\n${parent.definition}` : text,
  };
}

const listBuiltIns = (): Draft[] =>
  BUILT_IN_DEFINITIONS.map((text) => ({
    value: parseYaml({ text, label: BUILT_IN }).value as Draft["value"],
    origin: BUILT_IN,
    text,
  }));

async function readDraft(text: string, origin: string): Promise<Draft> {
  const { validateDefinition } = await import("./validate.ts");
  return { value: (await validateDefinition(text, origin)) as Draft["value"], origin, text };
}

/**
 * Reads one harness from YAML text. It may extend a built-in one. Throws an `InputError` that lists
 * every mistake with its line and column.
 */
export async function parseHarness(options: { text: string; label?: string }): Promise<Harness> {
  return toHarness(await readDraft(options.text, options.label ?? "harness"), listBuiltIns());
}

async function listHarnessFiles(dir: string): Promise<string[]> {
  try {
    const names = await readdir(join(dir, "harnesses"));
    return names.filter((name) => /^[^.].*\.ya?ml$/i.test(name)).sort();
  } catch (error) {
    if (getErrno(error) === "ENOENT" || getErrno(error) === "ENOTDIR") return [];
    throw new InputError({
      code: "file-unreadable",
      message: `Cannot read harnesses/: ${describeFileError(error)}.`,
    });
  }
}

/** The built-in harnesses, and those in `<dir>/harnesses/`. One `InputError` lists all mistakes. */
export async function loadCatalog({ dir }: { dir?: string } = {}): Promise<Catalog> {
  const drafts = listBuiltIns();
  const mistakes: string[] = [];
  for (const name of dir === undefined ? [] : await listHarnessFiles(dir)) {
    const label = `harnesses/${name}`;
    try {
      const path = join(dir ?? "", label);
      const text = await readTextFile({ path, label, maxBytes: MAX_HARNESS_BYTES });
      const draft = await readDraft(text, label);
      const { slug } = draft.value;
      const owner = drafts.find(({ value }) => value.slug === slug)?.origin;
      const ownerName = owner === BUILT_IN ? "a built-in harness" : owner;
      if (owner)
        throw invalid(`${label}: the slug "${slug}" is taken by ${ownerName}. Choose another.`);
      drafts.push(draft);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      mistakes.push(error.message);
    }
  }
  if (mistakes.length > 0) throw invalid(mistakes.join("\n"));
  return drafts.map((draft) => toHarness(draft, drafts));
}

/**
 * Throws an `InputError` with the code `unknown-harness`, listing the known slugs, if there is no
 * such harness.
 */
export function findHarness({ catalog, slug }: { catalog: Catalog; slug: string }): Harness {
  const harness = catalog.find((candidate) => candidate.slug === slug);
  if (harness) return harness;
  const slugs = catalog.map((candidate) => candidate.slug);
  const typed = slug.slice(0, 100);
  const message =
    `There is no harness "${typed}".${didYouMean(typed, slugs)} The known ones are ` +
    `${slugs.join(", ")}.`;
  throw new InputError({ code: "unknown-harness", message });
}
