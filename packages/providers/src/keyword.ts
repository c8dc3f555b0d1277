import type { Shipment } from "@pickled/config";
import { renderPassages, SOURCE_SERVER } from "./mcp/source-server.ts";
import { openInMemory } from "./project/in-memory.ts";
import type { AgentCall, Outcome, Provider } from "./provider.ts";
import { searchSource } from "./search/search-source.ts";

const PASSAGES = 3;

/** Search has no prompt, so it reads instructions and skills as it reads any other file. */
function searchProject(shipment: Shipment, task: string): Outcome {
  const { source, offer } = openInMemory(shipment);
  const passages = searchSource(source, task, PASSAGES);
  const found = offer.files.filter(({ path }) => passages.some(({ file }) => file === path));
  const readsInstructions = passages.some(({ file }) => file === offer.layout.instructionsFile);
  const read = [readsInstructions && shipment.instructions, ...found];
  const search = {
    name: "search",
    kind: "file",
    status: "ok",
    arguments: { query: task },
  } as const;
  return {
    answer: passages.map(({ text }) => text).join("\n\n"),
    toolCalls: [{ ...search, result: renderPassages(passages) }],
    stopReason: "completed",
    project: {
      instructions: [],
      skillsOffered: [],
      skillsLoaded: [],
      filesRead: read.flatMap((one) => (one ? one.file : [])),
    },
  };
}

async function run({ context, task, meter }: AgentCall): Promise<Outcome> {
  meter.add({ tokens: { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 } });
  if (context.mode === "project") return searchProject(context.shipment, task);
  const source =
    context.mode === "inject" ? context.source : "served" in context ? context.served : undefined;
  const passages = source ? searchSource(source, task, PASSAGES) : [];
  const search = {
    name: `mcp__${SOURCE_SERVER}__search`,
    kind: "mcp",
    status: "ok",
    arguments: { query: task, limit: PASSAGES },
    result: renderPassages(passages),
  } as const;
  // File names stay out of the answer, where one could match a fact that the text never states.
  const answer = passages.map(({ text }) => text).join("\n\n");
  return { answer, toolCalls: "served" in context ? [search] : [], stopReason: "completed" };
}

/** The control: it answers with the passages that plain search finds. */
export const keywordProvider = (): Provider => ({ run });
