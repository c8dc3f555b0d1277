import type { Config } from "@pickled/config";
import { makeQuestionId } from "@pickled/config/internal/starter";
import type { Statement } from "@pickled/scoring";
import type { Replacement } from "./replacements.ts";
import { claimId, says, show, toStatement } from "./statements.ts";

/** A misstatement, and the fact that replaces it. */
export interface MisstatementDraft extends Replacement {
  id: string;
  factId: string;
  /** Any one of them makes it. */
  phrases: string[];
}

export function draftMisstatements(config: Config, found: Replacement[]): MisstatementDraft[] {
  const taken = new Set(Object.keys({ ...config.facts, ...config.misstatements }));
  const known: Statement[] = Object.values(config.misstatements);
  const facts = Object.values(config.facts);
  const factIds = new Map<string, string>();
  return found.flatMap((one) => {
    const [old, today] = [show(one.old), show(one.today)];
    // Only its quotes tell the import path `a/b` from `@a/b`.
    const isInside = one.old.includes("/") && one.today.includes(one.old);
    const phrases = isInside ? [`'${one.old}'`, `"${one.old}"`] : [one.old];
    const clashes =
      found.some((other) => other.old === one.today) ||
      says(today, toStatement(...phrases), config) ||
      facts.some((fact) => says(old, fact, config) && !says(today, fact, config));
    if (clashes || known.some((it) => says(show(phrases[0] ?? ""), it, config))) return [];
    known.push(toStatement(...phrases));
    const id = claimId(`old-${makeQuestionId(one.old)}`, taken);
    const factId = factIds.get(one.today) ?? claimId(makeQuestionId(one.today), taken);
    factIds.set(one.today, factId);
    return [{ ...one, id, factId, phrases }];
  });
}
