import type { CallToolResult, Tool } from "@modelcontextprotocol/sdk/types.js";
import { didYouMean } from "@pickled/system/internal";
import { type Passage, splitLines } from "../search/passages.ts";
import { type Searchable, searchSource } from "../search/search-source.ts";
import { type ToolServer, textResult } from "./tool-server.ts";

export const SOURCE_SERVER = "docs";
const RESULTS = 5;
const MAX_RESULTS = 20;
/** Under what the agent CLIs pass to their models uncut. */
const MAX_READ_CHARS = 20_000;

const TOOLS: Tool[] = [
  {
    name: "search",
    description:
      "Searches the product's documentation. " +
      "Returns the best passages, each under its file and line.",
    inputSchema: {
      type: "object",
      properties: {
        query: { type: "string", description: "Words to look for." },
        limit: {
          type: "integer",
          description: `How many passages, up to ${MAX_RESULTS}. Defaults to ${RESULTS}.`,
        },
      },
      required: ["query"],
    },
    annotations: { readOnlyHint: true },
  },
  {
    name: "read",
    description:
      "Reads a file of the product's documentation, from a given line on. " +
      "With no file, lists the files.",
    inputSchema: {
      type: "object",
      properties: {
        file: { type: "string", description: "A file's name, as search shows it." },
        line: { type: "integer", description: "The first line to read. Defaults to 1." },
      },
    },
    annotations: { readOnlyHint: true },
  },
];

export const countOr = (value: unknown, fallback: number): number =>
  Number(value) >= 1 ? Math.floor(Number(value)) : fallback;

export function renderPassages(passages: Passage[]): string {
  return (
    passages.map(({ file, line, text }) => `[${file}:${line}]\n${text}`).join("\n\n") ||
    "Nothing matches."
  );
}

function search(source: Searchable, { query, limit }: Record<string, unknown>): CallToolResult {
  if (typeof query !== "string" || query.trim() === "")
    return textResult("Give some words as query.", true);
  return textResult(
    renderPassages(searchSource(source, query, Math.min(countOr(limit, RESULTS), MAX_RESULTS))),
  );
}

/** Whole lines from `first` on, under a label, with a note on how to go on. */
export function page(label: string, text: string, first: number): CallToolResult {
  const lines = splitLines(text);
  if (first > lines.length) return textResult(`The last line is ${lines.length}.`, true);
  let end = first;
  let size = lines[first - 1]?.length ?? 0;
  for (const line of lines.slice(first)) {
    size += line.length + 1;
    if (size > MAX_READ_CHARS) break;
    end++;
  }
  const rest = end < lines.length ? `\n\n[More follows: read again from line ${end + 1}.]` : "";
  return textResult(`[${label}:${first}]\n${lines.slice(first - 1, end).join("\n")}${rest}`);
}

function read({ documents }: Searchable, { file, line }: Record<string, unknown>): CallToolResult {
  const files = documents.map((document) => document.file);
  if (!file) return page("files", files.join("\n"), countOr(line, 1));
  const [, name = "", labelLine] = /^(?:\.\/)?(.*?)(?::(\d+))?$/s.exec(String(file)) ?? [];
  const document =
    documents.find((one) => one.file === file) ?? documents.find((one) => one.file === name);
  if (!document)
    return textResult(`There is no such file.${didYouMean(name.slice(0, 300), files)}`, true);
  return page(
    document.file,
    document.text,
    countOr(line ?? (document.file === file ? 1 : labelLine), 1),
  );
}

/**
 * Pickled's own MCP server. It serves the source's text from memory, so no other file is within its
 * reach.
 */
export function serveSource(source: Searchable): ToolServer {
  return {
    name: SOURCE_SERVER,
    tools: TOOLS,
    call: async (tool, input) => {
      if (tool === "search") return search(source, input);
      return tool === "read" ? read(source, input) : textResult("There is no such tool.", true);
    },
    close: async () => undefined,
  };
}
