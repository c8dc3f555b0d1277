import { suspectVersions } from "../document/copies.ts";
import { assignRoles, type OpenDocument, openDocument } from "../document/read-document.ts";
import { listMatchEntries, listRequirements } from "../match/kinds.ts";
import { DEFAULT_MATCHER } from "../match/matchers.ts";
import { memoize, once } from "../memoize.ts";
import type { Contract, Cues, Match, Place, SourceDocument, Statement } from "../types.ts";
import { createRanker, type Ranker } from "./relevance.ts";
import { findStaleLines, type StaleLines } from "./stale-lines.ts";
import { findHoldings } from "./stated-facts.ts";

const MAX_LINE_LENGTH = 200;

/** How a fact is read, and what it is asked for. */
export interface FactContext extends Pick<Contract, "matcher" | "cues"> {
  question?: string;
}

/** What a source says of a fact. */
export interface FactFindings {
  /** Some section holds all of its phrases. */
  isStated: boolean;
  /** A line in each such section, the most relevant first. */
  listPlaces(): Place[];
  /** Where a fact that is not stated belongs, if any place is good. */
  findNearest(): Place | undefined;
}

/** A source, read as documents. Each statement is looked for once. */
export interface SourceIndex {
  findFact(fact: Statement, context?: FactContext): FactFindings;
  findMisstatement(match: Match, context?: Pick<Contract, "cues">): StaleLines;
  /** The start of the line at a place, as written. */
  readLine(place: Place): string;
}

interface OpenSource {
  pages: OpenDocument[];
  ranker: Ranker;
  mayBeOld(file: string): boolean;
}

function remember<Value>(known: Map<string, Value>, key: unknown[], make: () => Value): Value {
  const name = JSON.stringify(key);
  if (!known.has(name)) known.set(name, make());
  return known.get(name) as Value;
}

/** Prepares a source for questions about what it says. Nothing is read until one is asked. */
export function indexSource(documents: readonly SourceDocument[]): SourceIndex {
  const opened = new Map<string, OpenSource>();
  const open = (cues?: Cues): OpenSource =>
    remember(opened, [cues], () => {
      const pages = assignRoles(documents).map((document) => openDocument(document, cues));
      const mayBeOld = suspectVersions(pages);
      return { pages, ranker: createRanker(pages, mayBeOld), mayBeOld };
    });
  const holdings = new Map<string, ReturnType<typeof findHoldings>>();
  const facts = new Map<string, FactFindings>();
  const misstatements = new Map<string, StaleLines>();
  const splitLines = memoize(
    (file) => documents.find((one) => one.file === file)?.text.split(/\r\n?|\n/) ?? [],
  );
  return {
    findFact(fact, { matcher: inForce = DEFAULT_MATCHER, cues, question = "" } = {}) {
      const { match, statement = "" } = fact;
      const matcher = match.matcher ?? inForce;
      const key = [listMatchEntries(match), statement, matcher, cues];
      const { pages, ranker } = open(cues);
      return remember(facts, [...key, question], () => {
        const held = remember(holdings, key, () => findHoldings(pages, fact, matcher));
        const stated = [...held].filter(([, { share }]) => share === 1);
        const phrases = listRequirements(match).flatMap((one) => (one.literal ? one.entries : []));
        const query = [...phrases, statement, question].join(" ");
        return {
          isStated: stated.length > 0,
          listPlaces: once(() => ranker.rankStated(stated, query)),
          findNearest: once(() => ranker.findNearest(held, query)),
        };
      });
    },
    findMisstatement: (match, { cues } = {}) =>
      remember(misstatements, [listMatchEntries(match), cues], () =>
        findStaleLines(open(cues).pages, match, open(cues).mayBeOld),
      ),
    readLine: ({ file, line }) =>
      (splitLines(file)[line - 1] ?? "").slice(0, MAX_LINE_LENGTH).trim(),
  };
}
