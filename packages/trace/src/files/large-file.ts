import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decodeText, describeFileError, formatBytes, InputError } from "@pickled/system/internal";
import { findSplitter, type Item, type Run, toPlaced, toRecording } from "../detect.ts";
import { checkDepth, MAX_TRACE_BYTES, type Placed, refuse } from "../json.ts";
import { attempt, parseLine } from "../parse.ts";
import { Queues } from "../queues.ts";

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
      refuse(`it is not valid JSON after ${index} items. Check that the file is whole.`);
    }
    for (const value of values.splice(0)) {
      const where = `[${index++}]`;
      unparsed = 0;
      yield { value: attempt(() => checkDepth(value)) ?? value, where, suffix: where };
    }
  }
  if (!parser.isEnded) refuse(`it ends after ${index} items. Check that the file is whole.`);
}

/** The spans of a trace may be anywhere in a file, so they wait on disk until it has ended. */
class Spool {
  private readonly places = new Queues<[offset: number, length: number]>();
  private descriptor: number | undefined;
  private size = 0;

  add(id: string, piece: Placed): void {
    const bytes = Buffer.from(JSON.stringify(piece));
    try {
      if (this.descriptor === undefined) {
        const path = join(tmpdir(), `pickled-spans-${randomUUID()}`);
        this.descriptor = openSync(path, "wx+", 0o600);
        unlinkSync(path);
      }
      writeFileSync(this.descriptor, bytes);
    } catch (error) {
      refuse(
        `its spans cannot be sorted in ${tmpdir()}: ${describeFileError(error)}. ` +
          "Set TMPDIR to a folder with room.",
      );
    }
    this.places.add(id, [this.size, bytes.length]);
    this.size += bytes.length;
  }

  *listRuns(): Generator<Run> {
    const ids = this.places.listKeys();
    for (const id of ids) {
      const places = this.places.list(id);
      const read = ([offset, length]: [number, number]): Placed => {
        const bytes = Buffer.allocUnsafe(length);
        readSync(this.descriptor as number, bytes, 0, length, offset);
        return JSON.parse(bytes.toString());
      };
      const isTooLarge = places.reduce((sum, [, length]) => sum + length, 0) > MAX_TRACE_BYTES;
      yield {
        suffix: ids.length > 1 ? `#${id}` : "",
        open: () => (isTooLarge ? refuseSize("it") : { root: {}, records: places.map(read) }),
      };
    }
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}

/** The runs of a file that is not held in memory. */
export async function* streamRuns(items: AsyncIterable<Item>): AsyncGenerator<Run> {
  const spool = new Spool();
  let split: ReturnType<typeof findSplitter>;
  let count = 0;
  try {
    for await (const item of items) {
      if (count++ === 0) split = findSplitter(item);
      if (split)
        for (const [id, piece] of split(...toPlaced(item))) spool.add(id, [piece, item.where]);
      else yield { suffix: item.suffix, open: () => toRecording(item.value) };
    }
    yield* spool.listRuns();
  } finally {
    spool.close();
  }
}
