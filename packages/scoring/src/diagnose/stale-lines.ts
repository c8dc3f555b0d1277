import type { OpenDocument } from "../document/read-document.ts";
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

/** Reads every page for a misstatement, with the claim matcher whatever the match's own is. */
export function findStaleLines(
  documents: OpenDocument[],
  match: Match,
  mayBeOld: (file: string) => boolean,
): StaleLines {
  const isSpelt = memoize((phrase) => documents.some(({ text }) => text.includes(phrase)));
  const lines = documents.flatMap((document) =>
    judgePage(document, match, isSpelt).map(([line, own]) => {
      const mayBlame = TEACHING.includes(own) || PASSING.includes(own);
      const verdict = mayBlame && mayBeOld(document.file) ? "unclear" : own;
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
