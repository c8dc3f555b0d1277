import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { parseYaml } from "@pickled/config/internal";
import {
  describeFileError,
  didYouMean,
  errnoOf,
  InputError,
  readTextFile,
} from "@pickled/system/internal";
import type { Catalog, Harness, HarnessCheck, RequiredTrace } from "../types.ts";
import { BUILT_IN_DEFINITIONS } from "./built-ins.ts";

const MAX_HARNESS_BYTES = 2 ** 20;
const BUILT_IN = "built-in";

interface Definition {
  slug: string;
  description: string;
  version: string | number;
  required_trace?: Partial<RequiredTrace>;
  checks: { check: string; id?: string }[];
}

/** A check with no id is named for its kind: `tool-called`, then `tool-called-2`. */
function withIds(checks: Definition["checks"]): HarnessCheck[] {
  const taken = new Set(checks.map(({ id }) => id));
  const counts = new Map<string, number>();
  return checks.map(({ check, id, ...options }) => {
    while (id === undefined) {
      const count = (counts.get(check) ?? 0) + 1;
      counts.set(check, count);
      const name = count === 1 ? check : `${check}-${count}`;
      if (!taken.has(name)) id = name;
    }
    return { id, check, options };
  });
}

function toHarness(value: unknown, origin: string, definition: string): Harness {
  const { slug, description, version, required_trace: required, checks } = value as Definition;
  return {
    slug,
    description: description.trim(),
    version: String(version),
    required_trace: {
      min_messages: 1,
      roles: [],
      tool_calls: false,
      retrieved_documents: false,
      ...required,
    },
    checks: withIds(checks),
    origin,
    definition,
  };
}

/** Reads one harness from YAML text. Throws an `InputError` that lists every mistake with its line and column. */
export async function parseHarness({
  text,
  label = "harness",
}: {
  text: string;
  label?: string;
}): Promise<Harness> {
  const { validateDefinition } = await import("./validate.ts");
  return toHarness(validateDefinition(text, label), label, text);
}

async function harnessFiles(dir: string): Promise<string[]> {
  try {
    const names = await readdir(join(dir, "harnesses"));
    return names.filter((name) => /^[^.].*\.ya?ml$/i.test(name)).sort();
  } catch (error) {
    if (errnoOf(error) === "ENOENT" || errnoOf(error) === "ENOTDIR") return [];
    throw new InputError({
      code: "file-unreadable",
      message: `Cannot read harnesses/: ${describeFileError(error)}.`,
    });
  }
}

/** The built-in harnesses, and those in `<dir>/harnesses/`. Throws one `InputError` for all the files' mistakes. */
export async function loadCatalog({ dir }: { dir?: string } = {}): Promise<Catalog> {
  const catalog = BUILT_IN_DEFINITIONS.map((text) =>
    toHarness(parseYaml({ text, label: BUILT_IN }).value, BUILT_IN, text),
  );
  const mistakes: string[] = [];
  for (const name of dir === undefined ? [] : await harnessFiles(dir)) {
    const label = `harnesses/${name}`;
    try {
      const text = await readTextFile({
        path: join(dir ?? "", label),
        label,
        maxBytes: MAX_HARNESS_BYTES,
      });
      const harness = await parseHarness({ text, label });
      const owner = catalog.find(({ slug }) => slug === harness.slug)?.origin;
      const ownerName = owner === BUILT_IN ? "a built-in harness" : owner;
      if (owner === undefined) catalog.push(harness);
      else
        mistakes.push(
          `${label}: the slug "${harness.slug}" is taken by ${ownerName}. Choose another.`,
        );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      mistakes.push(error.message);
    }
  }
  if (mistakes.length > 0)
    throw new InputError({ code: "harness-invalid", message: mistakes.join("\n") });
  return catalog;
}

/** Throws an `InputError` with the code `unknown-harness`, listing the known slugs, if there is no such harness. */
export function findHarness({ catalog, slug }: { catalog: Catalog; slug: string }): Harness {
  const harness = catalog.find((candidate) => candidate.slug === slug);
  if (harness) return harness;
  const slugs = catalog.map((candidate) => candidate.slug);
  const typed = slug.slice(0, 100);
  const message = `There is no harness "${typed}".${didYouMean(typed, slugs)} The known ones are ${slugs.join(", ")}.`;
  throw new InputError({ code: "unknown-harness", message });
}
