import type { Shipment } from "@pickled/config";
import { modeTraits } from "@pickled/scoring/internal";
import { renderPassages, SOURCE_SERVER } from "./mcp/source-server.ts";
import { openInMemory } from "./project/in-memory.ts";
import type { AgentCall, Outcome, Provider } from "./provider.ts";
import type { Passage } from "./search/passages.ts";
import { type Searchable, searchSource } from "./search/search-source.ts";
import type { AgentContext } from "./types.ts";

const PASSAGES = 3;

/** Search has no prompt, so it reads instructions and skills as it reads any other file. */
function recordReads(shipment: Shipment, passages: Passage[]): Outcome["project"] {
  const { files, layout } = openInMemory(shipment).offer;
  const all = [{ ...shipment.instructions, path: layout.instructionsFile }, ...files];
  const read = all.filter(({ path }) => passages.some(({ file }) => file === path));
  const filesRead = read.flatMap(({ file }) => file ?? []);
  return { instructions: [], skillsOffered: [], skillsLoaded: [], filesRead };
}

function findText(context: AgentContext): Searchable | undefined {
  if ("shipment" in context) return openInMemory(context.shipment).source;
  return "source" in context ? context.source : "served" in context ? context.served : undefined;
}

async function run({ context, task, meter }: AgentCall): Promise<Outcome> {
  meter.add({ tokens: { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 } });
  const source = findText(context);
  const passages = source ? searchSource(source, task, PASSAGES) : [];
  const [kind] = modeTraits[context.mode].toolKinds;
  const name = kind === "mcp" ? `mcp__${SOURCE_SERVER}__search` : "search";
  const search = { arguments: { query: task, limit: PASSAGES }, result: renderPassages(passages) };
  return {
    // File names stay out of the answer, where one could match a fact that the text never states.
    answer: passages.map(({ text }) => text).join("\n\n"),
    toolCalls: kind ? [{ name, kind, status: "ok", ...search }] : [],
    stopReason: "completed",
    ...("shipment" in context && { project: recordReads(context.shipment, passages) }),
  };
}

/** The control: it answers with the passages that plain search finds. */
export const keywordProvider = (): Provider => ({ run });
