import { createReadStream, readFileSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { addAbortSignal, Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import {
  decodeText,
  describeFileError,
  getErrno,
  InputError,
  walkFiles,
} from "@pickled/system/internal";
import { findSpanFormat, type Item, isWholeRun, type Run, readRecording } from "../detect.ts";
import { MAX_TRACE_BYTES } from "../json.ts";
import { addLabel, attempt, listTextRuns } from "../parse.ts";
import { NO_AGENT } from "../spans/merge.ts";
import type { TraceEntry } from "../types.ts";
import { inspect, openBeside } from "./beside.ts";
import { parseDocument, parseLines, refuseSize, streamRuns } from "./large-file.ts";
import { type SpanFile, SpanStore } from "./span-store.ts";

/** What `readTraces` takes. */
export interface ReadTracesOptions {
  /** Files and folders. `-` is `stdin`. */
  paths: string[];
  /** Defaults to the process's standard input. */
  stdin?: Readable;
  signal?: AbortSignal;
}

/** A rotated log counts. So does a compressed one, which is refused and so not missed. */
const TRACE_FILE = /\.(json|jsonl|ndjson)([.-]\d[\d_T-]*)?(\.(gz|zst|bz2|xz))?$/i;
/** What agents keep beside a session, which is no run. */
const SIDE_FILE =
  /(^|\/)(tool-results\/|node_modules\/|sessions-index\.json$|agent-[^/]*\.meta\.json$)/;
/** A file that another may claim as its subagent's or its continuation. */
const LIKELY_PART =
  /(^|\/)(subagents\/|agent-[^/]*$|[\da-f-]{36}\/[\da-f-]{36}\.jsonl$|trajectory\.[^/]+\.json$)/;
/** A larger file of many runs is not held in memory. */
const MAX_HELD_BYTES = 4 * 2 ** 20;

async function* chain(head: Buffer[], rest: AsyncIterator<Buffer>): AsyncGenerator<Buffer> {
  for (let chunk = head.shift(); chunk; chunk = head.shift()) yield chunk;
  yield* { [Symbol.asyncIterator]: () => rest };
}

type Parse = (chunks: AsyncIterable<Buffer>) => AsyncGenerator<Item>;

/** The parser that finds a run, or spans, at the start of a file. A file of one run has none. */
async function chooseParser(head: Buffer[]): Promise<Parse | undefined> {
  const isList = head[0]?.toString().trimStart().startsWith("[") === true;
  const hasLines = head.some((chunk) => chunk.includes("\n"));
  const parsers: Parse[] = [...(hasLines ? [parseLines] : []), (all) => parseDocument(all, isList)];
  for (const parse of parsers) {
    const items = parse(Readable.from(head));
    const next = async (): Promise<Item | undefined> =>
      (await items.next().catch(() => undefined))?.value;
    const first = await next();
    const second = first?.value instanceof InputError ? await next() : first;
    await items.return(undefined);
    if ((first && findSpanFormat(first)) || (second && isWholeRun(second))) return parse;
  }
  return undefined;
}

/** A file's runs, with its bytes where those were held whole. */
async function* listFileRuns(stream: Readable): AsyncGenerator<[Run, Buffer?]> {
  const chunks: AsyncIterator<Buffer> = stream[Symbol.asyncIterator]();
  const head: Buffer[] = [];
  let size = 0;
  for (const limit of [MAX_HELD_BYTES, MAX_TRACE_BYTES]) {
    while (size <= limit) {
      const { done, value } = await chunks.next();
      if (done) {
        const bytes = Buffer.concat(head.splice(0));
        for (const run of listTextRuns(decodeText(bytes, "it"))) yield [run, bytes];
        return;
      }
      head.push(Buffer.from(value));
      size += Buffer.byteLength(value);
    }
    const parse = await chooseParser(head);
    if (!parse) continue;
    for await (const run of streamRuns(parse(chain(head, chunks)))) yield [run];
    return;
  }
  refuseSize("it");
}

const nameFile = (file: string): string => (file === "-" ? "standard input" : file);

/** What the files of one call share. */
interface Reading extends ReadTracesOptions {
  /** Files that were read as a part of another's run. */
  claimed: Set<string>;
  store: SpanStore;
  count: number;
}

async function readRun(
  run: Run,
  { path: file, bytes }: Pick<SpanFile, "path" | "bytes">,
  reading: Reading,
): Promise<TraceEntry> {
  // Lets a signal in between the runs of a file that is already in memory.
  if (reading.count++ % 16 === 15) await nextTurn();
  reading.signal?.throwIfAborted();
  const label = nameFile(file) + run.suffix;
  const opened = new Set<string>();
  const beside = file === "-" ? undefined : openBeside(file, opened);
  const read = attempt(() => readRecording({ ...run.open(), beside }));
  for (const path of opened) reading.claimed.add(path);
  if (read instanceof InputError) return { label, file, refused: addLabel(read, label) };
  const isWholeFile = run.suffix === "" && opened.size === 0;
  const text = (): string =>
    (isWholeFile && (bytes ?? readAgain(file))?.toString()) || JSON.stringify(read.trace);
  return { label, file, ...read, text };
}

/** Yields a file's runs, and stores its spans. */
async function* readFile(file: string, reading: Reading): AsyncGenerator<TraceEntry> {
  const { stdin = process.stdin, signal, store } = reading;
  const name = nameFile(file);
  const stream = file === "-" ? stdin : createReadStream(file);
  const spanFile: SpanFile = { path: file, traces: new Set() };
  try {
    for await (const [run, bytes] of listFileRuns(
      signal ? addAbortSignal(signal, stream) : stream,
    )) {
      if (!run.spans) yield await readRun(run, { path: file, bytes }, reading);
      else {
        if (spanFile.traces.size === 0 && !inspect(file)?.isFile()) spanFile.bytes = bytes;
        store.add(spanFile, run.spans);
      }
    }
  } catch (error) {
    signal?.throwIfAborted();
    spanFile.isBroken = true;
    if (error instanceof InputError) yield { label: name, file, refused: addLabel(error, name) };
    else if (getErrno(error) === undefined) throw error;
    else {
      const code = getErrno(error) === "ENOENT" ? "file-not-found" : "file-unreadable";
      const message = `Cannot read ${name}: ${describeFileError(error)}. Check the path.`;
      yield { label: name, file, refused: new InputError({ code, message }) };
    }
  } finally {
    if (file !== "-") stream.destroy();
  }
}

/** A trace with no agent in it is passed over, unless its file holds no other. */
async function* readStored(reading: Reading): AsyncGenerator<TraceEntry> {
  const idle = new Map<SpanFile, TraceEntry>();
  const used = new Set<SpanFile>();
  for (const [run, files] of reading.store.listRuns()) {
    const first = files[0] as SpanFile;
    const entry = await readRun(run, first, reading);
    if ("refused" in entry && entry.refused.code === NO_AGENT) {
      if (!idle.has(first)) idle.set(first, entry);
      continue;
    }
    for (const file of files) used.add(file);
    yield entry;
  }
  for (const [file, entry] of idle) if (!used.has(file)) yield entry;
}

function readAgain(file: string): Buffer | undefined {
  const stats = file === "-" ? undefined : inspect(file);
  return stats?.isFile() && stats.size <= MAX_TRACE_BYTES ? readFileSync(file) : undefined;
}

/** Follows links, and lists a file once however many lead to it, as `latest` does to a day's. */
function listFolder(root: string): string[] {
  const folders = [root];
  const seen = new Set([realpathSync(root)]);
  const files: string[] = [];
  for (const folder of folders) {
    for (const name of walkFiles({ root: folder, skip: (path) => SIDE_FILE.test(path) })) {
      const path = join(folder, name);
      const stats = inspect(path);
      const isFolder = stats?.isDirectory();
      // A link that leads nowhere may have held runs, so it is listed, and then refused.
      if (stats && (isFolder ? SIDE_FILE.test(`${name}/`) : !TRACE_FILE.test(name))) continue;
      const real = stats ? realpathSync(path) : path;
      if (!seen.has(real)) (isFolder ? folders : files).push(path);
      seen.add(real);
    }
  }
  if (files.length === 0) {
    const message = `The folder ${root} holds no .json, .jsonl or .ndjson file. Check the path.`;
    throw new InputError({ code: "trace-none", message });
  }
  return files;
}

function putPartsLast(files: string[]): string[] {
  const isPart = (path: string): boolean => LIKELY_PART.test(path.replaceAll("\\", "/"));
  // opencode's ids count down, so a subagent's sorts before its parent's.
  const isSession = (path: string): boolean => /ses_\w+\.json$/.test(path) && !isPart(path);
  return [
    ...files.filter((one) => !isPart(one) && !isSession(one)),
    ...files.filter(isSession).reverse(),
    ...files.filter(isPart),
  ];
}

/**
 * Yields each run in these files and folders, or why it was refused, and holds one at a time.
 * A subagent's file is read as a part of its run. Runs that are spans come last, as any file may
 * hold more of them.
 */
export async function* readTraces(options: ReadTracesOptions): AsyncGenerator<TraceEntry> {
  if (options.paths.filter((path) => path === "-").length > 1) {
    const message = "Standard input can be read only once. Give - once.";
    throw new InputError({ code: "bad-flag", message });
  }
  const reading: Reading = { ...options, claimed: new Set(), store: new SpanStore(), count: 0 };
  try {
    for (const path of options.paths) {
      const isWalked = path !== "-" && inspect(path)?.isDirectory();
      const files = isWalked ? attempt(() => listFolder(path)) : [path];
      if (files instanceof InputError) yield { label: path, file: path, refused: files };
      else {
        for (const file of putPartsLast(files))
          if (!(isWalked && reading.claimed.has(resolve(file)))) yield* readFile(file, reading);
      }
    }
    yield* readStored(reading);
  } finally {
    reading.store.close();
  }
}
