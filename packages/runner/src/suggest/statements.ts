import type { Config } from "@pickled/config";
import { type Statement, scoreAnswer } from "@pickled/scoring";

export const says = (answer: string, fact: Statement, { matcher, cues }: Config): boolean =>
  scoreAnswer({ answer, facts: { fact }, matcher, cues }).verdict === "YES";

export const toStatement = (...phrases: string[]): Statement => ({ match: { anyOf: phrases } });

/** The phrase as an answer would give it. */
export const show = (phrase: string): string =>
  `Use \`${phrase.replace(/^\./, "x.").replace(/\($/, "()").replace(/=$/, "=x")}\`.`;

export function claimId(wanted: string, taken: Set<string>): string {
  let id = wanted;
  for (let copy = 2; taken.has(id); copy++) id = `${wanted}-${copy}`;
  taken.add(id);
  return id;
}
