import { renderPassages, SOURCE_SERVER } from "./mcp/source-server.ts";
import type { AgentCall, Outcome, Provider } from "./provider.ts";
import { searchSource } from "./search/search-source.ts";

const PASSAGES = 3;

async function run({ context, task, meter }: AgentCall): Promise<Outcome> {
  meter.add({ tokens: { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 } });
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
