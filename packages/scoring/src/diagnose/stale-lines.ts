import type { OpenDocument } from "../document/read-document.ts";
import { listMatchEntries } from "../match/kinds.ts";
import { memoize } from "../memoize.ts";
import type { Match, Place } from "../types.ts";
import { toPlace } from "./hits.ts";
import { judgePage, type Verdict } from "./judge-page.ts";

/** The lines of a source that hold a misstatement, by what they do with it. */
export interface StaleLines {
  /** They teach it as current. */
  stale: Place[];
  /** They put it forward, but nothing shows that they teach it as current. */
  doubtful: Place[];
  /** They show it on a page, or in a section, about an earlier version. */
  past: Place[];
  /** They warn against it or say that it is deprecated. Those on current pages come first. */
  warnings: Place[];
}

const TEACHING: Verdict[] = ["shows", "advises"];
const PASSING: Verdict[] = ["mentions", "compares"];

/** One plain word with at most marks around it, as in `[project]` or `@task`, and no call or flag. */
const LONE_WORD = /^[^\w(-]*([a-z]+)[^\w(]*$/;
const MIN_PAGES_WITH_WORD = 10;

/** A word that the docs also use all over in other forms names many things, so its marks prove little. */
function isEverydayWord(documents: OpenDocument[], phrase: string): boolean {
  const word = LONE_WORD.exec(phrase)?.[1];
  if (word === undefined) return false;
  const isUsed = new RegExp(`\\b${word}\\b`);
  const pages = documents.filter(({ text }) => isUsed.test(text.replaceAll(phrase, ""))).length;
  return pages >= Math.max(MIN_PAGES_WITH_WORD, documents.length / 3);
}

/** Reads every page for a misstatement, with the claim matcher whatever the match's own is. */
export function findStaleLines(
  documents: OpenDocument[],
  match: Match,
  mayBeOld: (file: string) => boolean,
): StaleLines {
  const isSpelt = memoize((phrase) => documents.some(({ text }) => text.includes(phrase)));
  const phrases = listMatchEntries(match).flat();
  const isVague = phrases.every((phrase) => isEverydayWord(documents, phrase));
  const lines = documents.flatMap((document) =>
    judgePage(document, match, isSpelt).map(([line, own]) => {
      const mayBlame = TEACHING.includes(own) || PASSING.includes(own);
      const verdict = mayBlame && (isVague || mayBeOld(document.file)) ? "unclear" : own;
      return { place: toPlace(document, line), verdict, isCurrent: document.role() === "current" };
    }),
  );
  const list = (verdicts: Verdict[], isCurrent = true): Place[] =>
    lines
      .filter((line) => verdicts.includes(line.verdict) && line.isCurrent === isCurrent)
      .map(({ place }) => place);
  // Docs that teach a thing more than they question it also mean it where they only mention it.
  const against = list(["warns", "contested", "compares"]).length;
  const isTaught = list(TEACHING).length > against && (against === 0 || list(["shows"]).length > 0);
  return {
    stale: list([...TEACHING, ...(isTaught ? PASSING : [])]),
    doubtful: list(["unclear", "contested", ...(isTaught ? [] : PASSING)]),
    past: lines.filter(({ verdict }) => verdict === "past").map(({ place }) => place),
    warnings: [...list(["warns"]), ...list(["warns"], false)],
  };
}
