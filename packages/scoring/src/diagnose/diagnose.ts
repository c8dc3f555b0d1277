import { listRequirements } from "../match/kinds.ts";
import { grantsTool, modeTraits } from "../modes.ts";
import type {
  ContextMode,
  Contract,
  Diagnosis,
  Match,
  SourceDocument,
  Statement,
  ToolCall,
} from "../types.ts";
import { indexSource, type Place, type SourceIndex } from "./source-index.ts";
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
}

const MAX_PLACES_TRIED = 200;

type Evidence = Omit<DiagnoseTrialOptions, "source"> & { source?: SourceIndex };
type Finding = Omit<Diagnosis, "id">;

/** What the context's tools gave the agent. */
interface Retrieved {
  results: { toolCall: number; tool: string; text: string; index: SourceIndex }[];
  /** The agent saw something that the results do not hold. */
  hidden: boolean;
}

function retrievedBy(toolCalls: ToolCall[], mode: ContextMode): Retrieved {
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

/** The first call that holds the match or, where only several do together, the first that holds a part of it. */
function callWithFact(
  { results }: Retrieved,
  match: Match,
): Retrieved["results"][number] | undefined {
  const whole = results.find(({ index }) => index.find(match).stated);
  if (whole || results.length < 2) return whole;
  const parts = listRequirements(match).map(({ key, entries }): Match => ({ [key]: entries }));
  const holders = parts.map((part) => results.find(({ index }) => index.find(part).stated));
  return holders.every(Boolean) ? holders[0] : undefined;
}

/** Of the source's lines that hold a match, the one that a tool result shows: the others never reached the agent. */
function placeShown(text: string, match: Match, source?: SourceIndex): Place | undefined {
  const places = source?.find(match).assertions.slice(0, MAX_PLACES_TRIED);
  return source && places?.find((place) => text.includes(source.lineAt(place)));
}

/** Where a source comes closest to a fact that it lacks. */
export function nearestPlace(
  source: SourceIndex,
  { match, statement }: Statement,
  question = "",
): Place | undefined {
  const phrases = listRequirements(match).flatMap(({ literal, entries }) =>
    literal ? entries : [],
  );
  return source.nearest([...phrases, statement, question].join(" ")) ?? source.find(match).partly;
}

function explainMiss(fact: Statement, options: Evidence, retrieved: Retrieved): Finding {
  const { mode, source, question } = options;
  const { reach } = modeTraits[mode];
  if (reach === "none") return { cause: "not-known" };
  const stated = source?.find(fact.match).stated;
  const call = callWithFact(retrieved, fact.match);
  if (call) {
    const { toolCall, tool, text } = call;
    return {
      cause: "not-used",
      ...(placeShown(text, fact.match, source) ?? stated),
      toolCall,
      tool,
    };
  }
  if (source && !stated) return { cause: "not-in-source", ...nearestPlace(source, fact, question) };
  if (reach === "prompt") return stated ? { cause: "not-used", ...stated } : { cause: "unknown" };
  return retrieved.hidden ? { cause: "unknown" } : { cause: "not-retrieved", ...stated };
}

function explainMisstatement(
  { match }: Statement,
  options: Evidence,
  retrieved: Retrieved,
): Finding {
  const { mode, source } = options;
  const { reach } = modeTraits[mode];
  if (reach === "none") return { cause: "from-model" };
  const place = source?.find(match).assertions[0];
  const call = retrieved.results.find(({ index }) => index.find(match).assertions.length > 0);
  if (call) {
    const { toolCall, tool, text } = call;
    return {
      cause: "taught-by-source",
      ...(placeShown(text, match, source) ?? place),
      toolCall,
      tool,
    };
  }
  // Where every result is in view and none holds it, the agent never met that line of the source.
  if (place && (reach === "prompt" || retrieved.hidden))
    return { cause: "taught-by-source", ...place };
  return { cause: retrieved.hidden || (reach === "prompt" && !source) ? "unknown" : "from-model" };
}

/** One cause for each missed fact, then one for each misstatement that held. */
export function diagnoseTrial(options: DiagnoseTrialOptions): Diagnosis[] {
  const { facts = {}, misstatements = {}, factsMissed, misstatementsHit } = options;
  if (factsMissed.length + misstatementsHit.length === 0) return [];
  const retrieved = retrievedBy(options.toolCalls ?? [], options.mode);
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
export function diagnoseRequirements(options: {
  source: SourceIndex;
  facts: Record<string, Statement>;
}): Diagnosis[] {
  const { source, facts } = options;
  return Object.entries(facts)
    .filter(([, { match }]) => !source.find(match).stated)
    .map(([id, fact]) => ({ id, cause: "not-in-source", ...nearestPlace(source, fact) }));
}
