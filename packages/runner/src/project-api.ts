import type { Api } from "@pickled/api";
import type { ApiSpec, Project } from "@pickled/config";
import type { Receipt } from "@pickled/receipts";
import type { ApiCheck, ApiEvidence, ApiFinding, Place, SourceDocument } from "@pickled/scoring";
import { listVetoingFindings, type SourceIndex } from "@pickled/scoring/internal";
import type { Contract } from "./contract.ts";

/** The config's `api`, loaded. */
export interface ProjectApi extends Pick<Api, "checkPage" | "listDeprecations"> {
  summary: NonNullable<Receipt["api"]>;
  checkAnswer(answer: string): ApiCheck;
}

const opened = new WeakMap<object, Promise<ProjectApi>>();

async function open({ dir }: Project, spec: ApiSpec): Promise<ProjectApi> {
  const { deprecated } = spec;
  const api = await (await import("@pickled/api")).openApi({ dir, ...spec });
  const pages = new WeakMap<SourceDocument, ApiEvidence>();
  return {
    summary: { packages: api.packages, deprecated },
    listDeprecations: api.listDeprecations,
    checkAnswer: (answer) => ({ ...api.checkAnswer({ answer }), deprecated }),
    checkPage(page) {
      if (!pages.has(page)) pages.set(page, api.checkPage(page));
      return pages.get(page) as ApiEvidence;
    },
  };
}

/** Loads the compiler and the product's types once, and only where the config has `api`. */
export async function loadApi(project: Project): Promise<ProjectApi | undefined> {
  const { api: spec } = project.config;
  if (spec && !opened.has(spec)) opened.set(spec, open(project, spec));
  return spec && opened.get(spec);
}

function findUses(
  api: ProjectApi,
  documents: SourceDocument[],
  { name, word }: ApiFinding,
): (ApiFinding & Place)[] {
  return documents
    .filter(({ text }) => word === "default" || text.includes(word))
    .flatMap((page) => api.checkPage(page).findings.map((one) => ({ ...one, file: page.file })))
    .filter((one) => one.name === name);
}

/**
 * The names that veto an answer as misstatements, and a source that knows which of its lines of
 * code use them. So their causes are found as any misstatement's are.
 */
export function implyMisstatements(
  api: ProjectApi,
  check: ApiCheck,
  { source, documents }: { source: SourceIndex | undefined; documents: SourceDocument[] },
): { misstatements: Contract["misstatements"]; source: SourceIndex | undefined } {
  const stale = new Map<object, Place[]>();
  const entries = listVetoingFindings(check).map((finding) => {
    const uses = findUses(api, documents, finding);
    const match = { allOf: (uses[0] ?? finding).phrases };
    stale.set(
      match,
      uses.map(({ file, line }) => ({ file, line })),
    );
    return [finding.name, { statement: finding.name, match }] as const;
  });
  return {
    misstatements: Object.fromEntries(entries),
    source: source && {
      ...source,
      findMisstatement(match) {
        const found = source.findMisstatement(match);
        const uses = stale.get(match);
        if (!uses) return found;
        // Only code is read against the types, so a sentence with the same words may be right.
        return { ...found, stale: uses, doubtful: [...found.stale, ...found.doubtful] };
      },
    },
  };
}
