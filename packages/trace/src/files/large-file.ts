import { decodeText, formatBytes, InputError } from "@pickled/system/internal";
import { BROKEN, findSpanFormat, type Item, type Run, splitSpans, toRecording } from "../detect.ts";
import { checkDepth, MAX_TRACE_BYTES, refuse } from "../json.ts";
import { attempt, parseLine } from "../parse.ts";
import type { TraceFormat } from "../types.ts";

const NEWLINE = 10;
/** Where a JSON document keeps many runs, or the spans of many. */
const ITEM_PATHS = ["$.data.*", "$.resourceSpans.*.scopeSpans.*.spans.*", "$.batches.*"];

export function refuseSize(what: string): never {
  return refuse(
    `${what} is larger than the limit of ${formatBytes(MAX_TRACE_BYTES)}. Grade a shorter run.`,
    "too-large",
  );
}

export async function* parseLines(chunks: AsyncIterable<Buffer>): AsyncGenerator<Item> {
  let [parts, size, number] = [[] as Buffer[], 0, 0];
  function* endLine(): Generator<Item> {
    number += 1;
    const where = `line ${number}`;
    const text = attempt(() =>
      size > MAX_TRACE_BYTES ? refuseSize(where) : decodeText(Buffer.concat(parts), where),
    );
    [parts, size] = [[], 0];
    if (text instanceof InputError) yield { value: text, where, suffix: `:${number}` };
    else if (text.trim() !== "") yield parseLine(text, number);
  }
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const found = chunk.indexOf(NEWLINE, start);
      const end = found === -1 ? chunk.length : found;
      size += end - start;
      if (size <= MAX_TRACE_BYTES) parts.push(chunk.subarray(start, end));
      if (found !== -1) yield* endLine();
      start = end + 1;
    }
  }
  yield* endLine();
}

export async function* parseDocument(
  chunks: AsyncIterable<Buffer>,
  isList: boolean,
): AsyncGenerator<Item> {
  const { JSONParser } = await import("@streamparser/json");
  const parser = new JSONParser({
    paths: isList ? ["$.*"] : ITEM_PATHS,
    keepStack: false,
    stringBufferSize: 2 ** 16,
  });
  const values: unknown[] = [];
  let [index, unparsed] = [0, 0];
  parser.onValue = ({ value }) => values.push(value);
  for await (const chunk of chunks) {
    unparsed += chunk.length;
    if (unparsed > MAX_TRACE_BYTES) refuseSize(index === 0 ? "it" : `[${index}]`);
    try {
      parser.write(chunk);
    } catch {
      refuse(`it is not valid JSON after ${index} items. Check that the file is whole.`, BROKEN);
    }
    for (const value of values.splice(0)) {
      const where = `[${index++}]`;
      unparsed = 0;
      yield { value: attempt(() => checkDepth(value)) ?? value, where, suffix: where };
    }
  }
  if (!parser.isEnded)
    refuse(`it ends after ${index} items. Check that the file is whole.`, BROKEN);
}

/** The runs of a file that is not held in memory, or their spans as they come. */
export async function* streamRuns(items: AsyncIterable<Item>): AsyncGenerator<Run> {
  let format: TraceFormat | undefined;
  let count = 0;
  for await (const item of items) {
    if (count++ === 0) format = findSpanFormat(item);
    if (format) yield* splitSpans(format, [item]);
    else yield { suffix: item.suffix, open: () => toRecording(item.value) };
  }
}
