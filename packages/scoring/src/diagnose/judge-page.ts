import { CODE } from "../claim/page.ts";
import type { OpenDocument } from "../document/read-document.ts";
import { findIndexAt } from "../document/statuses.ts";
import { listAncestry, type Part } from "../document/structure.ts";
import { splitMatch } from "../match/decide.ts";
import type { Match } from "../types.ts";
import { type Evidence, findListing, weighEvidence } from "./evidence.ts";
import { findHits, findPassages, type Hit, listHeadedGroups } from "./hits.ts";
import { isCompared, speaksOfThePast, standsApart } from "./mixed-signs.ts";

/** How far apart, in characters, the phrases of one assertion may stand: about a paragraph. */
const PASSAGE_LENGTH = 400;

/**
 * What a line holds, by its own page. A `contested` line has a sign that it means the past, and one
 * that is `unclear` tells nothing either way.
 */
export type Verdict = Evidence | "compares" | "contested" | "past" | "warns";
type IsSpelt = (phrase: string) => boolean;

/** No plain word, which the start of a sentence may write with a capital. */
const isName = (phrase: string): boolean =>
  !phrase.includes(" ") && /\p{Ll}\p{Lu}|[^\p{L}-]|^-/u.test(phrase);

/**
 * `DOWNLOAD_DELAY` is another name than `download_delay`. Where the source never spells a name as
 * its phrase does, a phrase in one case asks for none.
 */
function isAnotherName({ text, claims }: OpenDocument, hit: Hit, isSpelt: IsSpelt): boolean {
  const { phrase, start, end } = hit;
  const written = text.slice(start, end);
  if (written === phrase || written.toLowerCase() !== phrase.toLowerCase()) return false;
  const isCode = Boolean((claims().page.marks[start] ?? 0) & CODE);
  return isName(phrase) && (isSpelt(phrase) || (isCode && /\p{Ll}\p{Lu}/u.test(phrase)));
}

/** A bare name in the address of another site's page, such as a repository, teaches nothing. */
function isInAddress({ text, claims }: OpenDocument, { start, end }: Hit): boolean {
  return (
    !((claims().page.marks[start] ?? 0) & CODE) &&
    !/[/=.]/.test(text.slice(start, end)) &&
    /https?:\/\/[^\s/]+\/\S*$/.test(text.slice(Math.max(0, start - 200), start))
  );
}

/** "An Acme project" is not `acme project`, in a source that runs `acme` as a command. */
function isCommandAsWords({ claims }: OpenDocument, hit: Hit, isSpelt: IsSpelt): boolean {
  const program = /^([a-z][a-z-]*)(?: [a-z]+)+$/.exec(hit.phrase)?.[1];
  const isCode = Boolean((claims().page.marks[hit.start] ?? 0) & CODE);
  return program !== undefined && !isCode && isSpelt(`\`${program} `);
}

/** What a page says of a misstatement apart from the line that is judged. */
interface Scope {
  section: Part;
  /** Its section warns against the same thing, perhaps only against one use of it. */
  isWarned: boolean;
  /** Its section, or one above it, says that the thing is gone. */
  isUnderNotice: boolean;
  /** Somewhere the page says that the thing is gone. */
  isRetired: boolean;
  isSpelt: IsSpelt;
}

function judgeHit(document: OpenDocument, hit: Hit, scope: Scope): Verdict | undefined {
  const { lines: statuses, notices } = document.statuses();
  const status = statuses[hit.line];
  if (status === "ignored") return undefined;
  if (document.role() === "historical" || status === "old-version") return "past";
  const isAdvised = !scope.isWarned && document.claims().stanceAt(hit) === "endorsed";
  // What a notice tells readers to use instead is current advice, and can go stale in its turn.
  if (isAdvised) return status === "current" || notices.has(hit.line) ? "advises" : "unclear";
  if (status !== "current") return "warns";
  if (scope.isUnderNotice || speaksOfThePast(document, hit)) return "contested";
  if (standsApart(document, hit, scope.section)) return "unclear";
  if (scope.isRetired && !findListing(document, hit.line)) return "contested";
  if (isCommandAsWords(document, hit, scope.isSpelt)) return "unclear";
  const evidence = weighEvidence(document, hit);
  if (evidence === "unclear") return evidence;
  if (isCompared(document, hit)) return "compares";
  return scope.isWarned ? "mentions" : evidence;
}

/** A name that stands before "deprecated" in a notice is warned against, however that is worded. */
function warnsAgainst(document: OpenDocument, { reason, line, end }: Hit): boolean {
  if (reason === "old-way" || reason === "warned-against") return true;
  const { lines, notices, parts } = document.statuses();
  // A section's own status covers what it recommends too, so only an entry's counts here.
  const sections = document.structure().parts;
  const isEntry = !parts.has(sections[findIndexAt(sections, line)] as Part) && !notices.has(line);
  if (isEntry && lines[line] === "deprecated") return true;
  const [rest = ""] = document.text.slice(end, end + 200).split(/\.\s|\n\n/, 1);
  return notices.has(line) && /deprecated|obsolete/i.test(rest);
}

/** The lines at which some hits make up the whole match, with the headings above them. */
function findWholeMatches(own: Hit[], headed: Set<number>, groups: number): Hit[] {
  if (new Set([...headed, ...own.map(({ group }) => group)]).size < groups) return [];
  const needed = own.filter(({ group }) => !headed.has(group));
  if (groups === 1) return own;
  return [...findPassages(needed.length > 0 ? needed : own.filter(({ heads }) => heads))]
    .filter(({ gap }) => gap <= PASSAGE_LENGTH)
    .map(({ telling }) => telling);
}

/** A verdict on each line of a page that holds a misstatement, in the page's order. */
export function judgePage(
  document: OpenDocument,
  match: Match,
  isSpelt: IsSpelt,
): [number, Verdict][] {
  const parts = splitMatch(document.claims(), { match });
  const groups = new Set(parts.map(({ group }) => group)).size;
  const hits = findHits(document, parts);
  const findAmong = (section: Part, keep: (hit: Hit) => boolean): Hit[] =>
    findWholeMatches(
      hits.get(section)?.filter(keep) ?? [],
      listHeadedGroups(hits, section),
      groups,
    );
  const judged = new Map<number, Verdict>();
  const warned = new Set<Part>();
  const retired = new Set<Part>();
  for (const [section, own] of hits) {
    const warning = new Set(
      own.filter((hit) => warnsAgainst(document, hit)).map(({ line }) => line),
    );
    for (const hit of warning.size > 0 ? findAmong(section, () => true) : []) {
      const status = document.statuses().lines[hit.line];
      if (!warning.has(hit.line) || status === "ignored") continue;
      judged.set(hit.line, "warns");
      warned.add(section);
      if (status === "deprecated" || speaksOfThePast(document, hit)) retired.add(section);
    }
  }
  const isEntryRetired = [...hits.values()]
    .flat()
    .some(({ line }) => document.statuses().lines[line] === "deprecated");
  const counts = (hit: Hit): boolean =>
    hit.reason === "found" && !isAnotherName(document, hit, isSpelt) && !isInAddress(document, hit);
  const givesNotice = (part: Part): boolean =>
    retired.has(part) ||
    (hits.get(part) ?? []).some((hit) => hit.heads && speaksOfThePast(document, hit));
  for (const section of hits.keys()) {
    const scope = {
      section,
      isWarned: warned.has(section),
      isUnderNotice: listAncestry(section).some(givesNotice),
      isRetired: retired.size > 0 || isEntryRetired,
      isSpelt,
    };
    for (const hit of findAmong(section, counts)) {
      const verdict = judged.has(hit.line) ? undefined : judgeHit(document, hit, scope);
      if (verdict) judged.set(hit.line, verdict);
    }
  }
  const verdicts = [...judged.values()];
  const count = (kind: Verdict): number => verdicts.filter((one) => one === kind).length;
  // A page that mostly compares or dates the thing does so in its other sentences too.
  const isContested = count("contested") + count("compares") > Math.max(1, count("shows"));
  const isOutvoted = (verdict: Verdict): boolean =>
    isContested && (verdict === "advises" || verdict === "mentions");
  return [...judged]
    .sort(([a], [b]) => a - b)
    .map(([line, verdict]) => [line, isOutvoted(verdict) ? "unclear" : verdict]);
}
