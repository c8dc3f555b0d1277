import type { Match } from "@pickled/scoring";
import { listRequirements } from "@pickled/scoring/internal";
import type { ScoredTrial, Trial } from "../types.ts";

const MAX_CHOICES = 3;

export function quotePhrase(phrase: string): string {
  return phrase.includes("`") ? `"${phrase}"` : `\`${phrase}\``;
}

function quoteChoices(entries: string[], literal: boolean, most = MAX_CHOICES): string {
  const shown = entries
    .slice(0, most)
    .map((one) => (literal ? quotePhrase(one) : `a match of ${quotePhrase(one)}`));
  return shown.join(" or ") + (most > 1 && entries.length > most ? " or the like" : "");
}

/** What a match asks for, such as "`a` and `b` or `c`". `most` limits the choices of an `anyOf`. */
export function quoteMatch(match: Match, most?: number): string {
  return listRequirements(match)
    .map(({ entries, literal }) => quoteChoices(entries, literal, most))
    .join(" and ");
}

/** Keeps, from a trial's evidence, the config's phrases that decided it, as those are CI-safe. */
export function addPhrases(trial: Trial): Trial {
  if (trial.status === "error" || trial.passed || !trial.decisions) return trial;
  const phrases = trial.decisions.flatMap(({ id, kind, holds, phrases }) => {
    const wanted = kind === "misstatement";
    const own = holds === wanted ? phrases.filter(({ found }) => found === wanted) : [];
    return own.map(({ phrase, reason }) => ({ id, kind, phrase, reason }));
  });
  return { ...trial, phrases };
}

/** " · lacks `kiln warm`", for a missed fact. */
export function describeAbsence(trial: ScoredTrial, id: string, match: Match = {}): string {
  const absent = trial.phrases?.filter((one) => one.id === id && one.kind === "fact");
  const required = listRequirements(match);
  if (!absent) {
    const share = required.length > 1 ? "some of " : "";
    return required.length > 0 ? ` · lacks ${share}${quoteMatch(match)}` : "";
  }
  const parts = required.flatMap(({ entries, literal }) => {
    const own = absent.filter(({ phrase }) => entries.includes(phrase));
    if (!entries.every((entry) => own.some(({ phrase }) => phrase === entry))) return [];
    const seen = own.find(({ reason }) => reason !== "absent");
    return quoteChoices(entries, literal) + (seen ? ` (there, but ${seen.reason})` : "");
  });
  return parts.length > 0 ? ` · lacks ${parts.join(" and ")}` : "";
}

/** " · says `--preheat`", for a misstatement. */
export function describeHit({ phrases = [] }: ScoredTrial, id: string): string {
  const found = phrases.filter((one) => one.id === id && one.kind === "misstatement");
  return found.length > 0
    ? ` · says ${found.map(({ phrase }) => quotePhrase(phrase)).join(", ")}`
    : "";
}
