import type { ToolCall } from "@pickled/scoring";
import { resultText } from "../../mcp/tool-server.ts";

export interface Block {
  type?: string;
  text?: string;
  id?: string;
  name?: string;
  input?: unknown;
  tool_use_id?: string;
  content?: unknown;
  is_error?: boolean;
}

const KINDS: [RegExp, ToolCall["kind"]][] = [
  [/^mcp__/, "mcp"],
  [/^Web(Fetch|Search)$/, "web"],
  [/^(Bash.*|PowerShell|Monitor)$/, "shell"],
  [/^(Read|Edit|MultiEdit|Write|Glob|Grep|LS|Notebook.*)$/, "file"],
];

const TURNED_AWAY = /^(<tool_use_error>)?(Error: )?No such tool available/;

/** Its web tools report these failures as ordinary results. */
const WEB_FAILURE =
  /^(The server returned HTTP [45]\d\d|Request failed with status code|REDIRECT DETECTED)/;
const SEARCH_FAILURE = /^(Web search error|API Error): /m;

function hasFailed(name: string, text: string): boolean {
  if (name === "WebFetch") return WEB_FAILURE.test(text) || text.startsWith("API Error");
  return name === "WebSearch" && SEARCH_FAILURE.test(text) && !/^Links: \[\{/m.test(text);
}

/** Pairs each use of a tool with its result. One that did not run is of kind `other`. */
export function readToolCalls(blocks: Block[], deniedIds: string[]): ToolCall[] {
  const calls: ToolCall[] = [];
  // Ids can repeat within a run, so a result belongs to the latest use of its id.
  const open = new Map<string | undefined, ToolCall>();
  for (const block of blocks) {
    if (block.type === "tool_use") {
      const call: ToolCall = {
        name: block.name ?? "",
        kind: "other",
        status: "failed",
        arguments: block.input,
      };
      calls.push(call);
      open.set(block.id, call);
    }
    const call = block.type === "tool_result" ? open.get(block.tool_use_id) : undefined;
    if (!call) continue;
    call.result = resultText(block);
    if (
      block.is_error &&
      (TURNED_AWAY.test(call.result) || deniedIds.includes(block.tool_use_id ?? ""))
    )
      continue;
    call.kind = KINDS.find(([pattern]) => pattern.test(call.name))?.[1] ?? "other";
    call.status = block.is_error || hasFailed(call.name, call.result) ? "failed" : "ok";
    // Advice on authentication follows every status, and would make a missing page read as an outage.
    if (call.name === "WebFetch" && call.status === "failed")
      call.result = call.result.split("\n")[0];
    // A second model reads the pages, and the result is only what it says of them.
    if (call.kind === "web" && call.status === "ok") call.resultIsPartial = true;
  }
  return calls;
}
