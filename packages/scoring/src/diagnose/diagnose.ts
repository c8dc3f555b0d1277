import { listRequirements } from "../match/kinds.ts";
import { grantsTool, modeTraits } from "../modes.ts";
import type { TrialScore } from "../score-trial.ts";
import type {
  ContextMode,
  Contract,
  Diagnosis,
  Place,
  SourceDocument,
  Statement,
  ToolCall,
} from "../types.ts";
import { type FactContext, indexSource, type SourceIndex } from "./source-index.ts";
import { resultDocuments } from "./tool-results.ts";

/** A scored trial, with what its agent was given. */
export interface DiagnoseTrialOptions extends Contract {
  mode: ContextMode;
  /** The context's docs. Left out where it has none, or they could not be read. */
  source?: SourceDocument[] | SourceIndex;
  toolCalls?: ToolCall[];
  factsMissed: string[];
  misstatementsHit: string[];
  question?: string;
  veto?: TrialScore["veto"];
}

const MAX_PLACES_TRIED = 200;
/** Each failed trial stores these, so they are bounded. `pickled test` lists them all. */
const MAX_OTHER_LINES = 50;

type Evidence = Omit<DiagnoseTrialOptions, "source"> & { source?: SourceIndex };
type Finding = Omit<Diagnosis, "id">;

/** What the context's tools gave the agent. */
interface Retrieved {
  results: { toolCall: number; tool: string; text: string; index: SourceIndex }[];
  /** The agent saw something that the results do not hold. */
  hidden: boolean;
}

function readResults(toolCalls: ToolCall[], mode: ContextMode): Retrieved {
  const retrieved: Retrieved = { results: [], hidden: false };
  for (const [
    toolCall,
    { name, kind, status, arguments: asked, result, resultIsPartial },
  ] of toolCalls.entries()) {
    if (!grantsTool(mode, kind) || status === "failed") continue;
    if (result === undefined || resultIsPartial || (status === "unknown" && result === ""))
      retrieved.hidden = true;
    if (!result) continue;
    const documents = resultDocuments(result, asked);
    retrieved.results.push({
      toolCall,
      tool: name,
      text: documents[0]?.text ?? "",
      index: indexSource(documents),
    });
  }
  return retrieved;
}

/**
 * Of some lines of the source, the first that a tool result shows: the rest never reached the
 * agent.
 */
function findShown(text: string, places: Place[], source?: SourceIndex): Place | undefined {
  return places.slice(0, MAX_PLACES_TRIED).find((place) => {
    const line = source?.readLine(place);
    return line && text.includes(line);
  });
}

/** The source has each of a fact's phrases, so a search can bring them together by chance. */
function holdsEveryPhrase(source: SourceIndex, fact: Statement, context: FactContext): boolean {
  return listRequirements(fact.match).every(
    ({ key, entries }) =>
      source.findFact({ ...fact, match: { [key]: entries, matcher: fact.match.matcher } }, context)
        .isStated,
  );
}

/** An agent that gave no answer left no fact out of one, so its miss says nothing of that line. */
export const blameAgent = (finding: Finding, { veto }: Pick<Evidence, "veto">): Finding =>
  veto === "blank" || veto === "refusal" || veto === "max-turns" ? { cause: "unknown" } : finding;

function explainMiss(fact: Statement, options: Evidence, retrieved: Retrieved): Finding {
  const { mode, source } = options;
  const { reach } = modeTraits[mode];
  if (reach === "none") return { cause: "not-known" };
  const findings = source?.findFact(fact, options);
  const places = findings?.listPlaces() ?? [];
  const call = retrieved.results.find(({ index }) => index.findFact(fact, options).isStated);
  if (source && !findings?.isStated && (!call || holdsEveryPhrase(source, fact, options)))
    return { cause: "not-in-source", ...findings?.findNearest() };
  if (call) {
    const { toolCall, tool, text } = call;
    const place = findShown(text, places, source) ?? places[0];
    return blameAgent({ cause: "not-used", ...place, toolCall, tool }, options);
  }
  if (reach === "prompt")
    return source ? blameAgent({ cause: "not-used", ...places[0] }, options) : { cause: "unknown" };
  return retrieved.hidden ? { cause: "unknown" } : { cause: "not-retrieved", ...places[0] };
}

/** Blames a line, with the source's other stale lines: correcting one would leave the rest. */
function blame(place: Place | undefined, stale: Place[] = []): Finding {
  const otherLines = stale.filter((other) => other !== place).slice(0, MAX_OTHER_LINES);
  return { cause: "taught-by-source", ...place, ...(otherLines.length > 0 && { otherLines }) };
}

const suspect = (place?: Place): Finding => ({ ...blame(place), uncertain: true });

function explainMisstatement(
  { match }: Statement,
  options: Evidence,
  retrieved: Retrieved,
): Finding {
  const { mode, source } = options;
  const { reach } = modeTraits[mode];
  if (reach === "none") return { cause: "from-model" };
  const {
    stale = [],
    doubtful = [],
    past = [],
    warnings = [],
  } = source?.findMisstatement(match, options) ?? {};
  let suspected: Finding | undefined;
  for (const { toolCall, tool, text, index } of retrieved.results) {
    const own = index.findMisstatement(match, options);
    if (own.stale.length + own.doubtful.length + own.past.length === 0) continue;
    const shown = findShown(text, stale, source);
    // A result may be cut from a page about the past, and hold nothing that says so.
    const harmless = findShown(text, [...doubtful, ...past, ...warnings], source);
    if (shown || (own.stale.length > 0 && !harmless))
      return { ...blame(shown ?? stale[0], stale), toolCall, tool };
    suspected ??= { ...suspect(harmless), toolCall, tool };
  }
  // Where every result is in view and none holds it, the agent never met that line of the source.
  const mayHaveSeenAll = reach === "prompt" || retrieved.hidden;
  if (mayHaveSeenAll && stale[0]) return blame(stale[0], stale);
  if (suspected) return suspected;
  const unsure = doubtful[0] ?? (warnings.length === 0 ? past[0] : undefined);
  if (mayHaveSeenAll && unsure) return suspect(unsure);
  if (retrieved.hidden || (reach === "prompt" && !source)) return { cause: "unknown" };
  return { cause: "from-model", ...warnings[0] };
}

/** One cause for each missed fact, then one for each misstatement that held. */
export function diagnoseTrial(options: DiagnoseTrialOptions): Diagnosis[] {
  const { facts = {}, misstatements = {}, factsMissed, misstatementsHit } = options;
  if (factsMissed.length + misstatementsHit.length === 0) return [];
  const retrieved = readResults(options.toolCalls ?? [], options.mode);
  const source = Array.isArray(options.source) ? indexSource(options.source) : options.source;
  const explain = (
    ids: string[],
    statements: Record<string, Statement>,
    how: typeof explainMiss,
  ): Diagnosis[] =>
    ids.map((id) =>
      Object.hasOwn(statements, id)
        ? { id, ...how(statements[id] as Statement, { ...options, source }, retrieved) }
        : { id, cause: "unknown" },
    );
  return [
    ...explain(factsMissed, facts, explainMiss),
    ...explain(misstatementsHit, misstatements, explainMisstatement),
  ];
}

/** The facts that a build leans on and its source lacks. */
export function diagnoseRequirements(
  options: FactContext & { source: SourceIndex; facts: Record<string, Statement> },
): Diagnosis[] {
  return Object.entries(options.facts).flatMap(([id, fact]): Diagnosis[] => {
    const { isStated, findNearest } = options.source.findFact(fact, options);
    return isStated ? [] : [{ id, cause: "not-in-source", ...findNearest() }];
  });
}
