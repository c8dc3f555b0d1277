import { InputError } from "@pickled/system/internal";
import { FORMATS } from "./formats/index.ts";
import { isPlainlyNative } from "./formats/native.ts";
import { expectObject, isRecord, type Placed, refuse } from "./json.ts";
import { Queues } from "./queues.ts";
import type { Recording } from "./recording.ts";
import type { ParsedTrace, TraceFormat } from "./types.ts";

/** A line of JSON Lines or an item of a list, or why a line is neither. */
export interface Item {
  value: unknown;
  /** Its place in messages, such as `line 3`. */
  where: string;
  /** Its place after a file's name, such as `:3`. */
  suffix: string;
}

/** One run of a file, yet to be read. `suffix` is empty where it is the whole file. */
export interface Run {
  suffix: string;
  open(): Recording;
  /** Set where other files may hold more of it. */
  spans?: Spans;
}

/** Some of the spans of one trace. */
export interface Spans {
  format: TraceFormat;
  id: string;
  pieces: Placed[];
}

/** The code of a file that broke off, with an unknown number of runs unread. */
export const BROKEN = "trace-file-broken";

const FORMAT_IDS = Object.keys(FORMATS) as TraceFormat[];

export function refuseFormat(problem: string): never {
  const known = Object.values(FORMATS).map(({ title }) => title);
  return refuse(`${problem}. The known formats are ${known.join(", ")}.`, "trace-format");
}

function findFormat(recording: Recording): TraceFormat | undefined {
  if (isPlainlyNative(recording.root)) return "pickled";
  return FORMAT_IDS.find((id) => FORMATS[id].matches(recording));
}

export function readRecording(recording: Recording): ParsedTrace {
  const format = findFormat(recording);
  if (format) return { format, trace: FORMATS[format].read(recording) };
  const isEmpty = recording.records.length === 0;
  return refuseFormat(isEmpty ? "it is an empty list" : "it is in no format that Pickled knows");
}

export function listItems(list: unknown[]): Item[] {
  return list.map((value, index) => ({ value, where: `[${index}]`, suffix: `[${index}]` }));
}

export function toPlaced({ value, where }: Item): Placed {
  if (value instanceof InputError) throw value;
  return [expectObject(value, where), where];
}

export function toRecording(value: unknown): Recording {
  if (value instanceof InputError) throw value;
  if (Array.isArray(value)) return { root: {}, records: listItems(value).map(toPlaced) };
  const root = isRecord(value) ? value : {};
  return { root, records: [[root, "the trace"]] };
}

/** The format of an item that holds pieces of runs, such as spans. */
export function findSpanFormat({ value, where }: Item): TraceFormat | undefined {
  const recording: Recording = { root: {}, records: isRecord(value) ? [[value, where]] : [] };
  return FORMAT_IDS.find((id) => FORMATS[id].split && FORMATS[id].matches(recording));
}

/** The spans in these items, by their trace. */
export function splitSpans(format: TraceFormat, items: Item[]): Run[] {
  const byTrace = new Queues<Placed>();
  for (const item of items) {
    // It is not known how many runs a broken line was a part of.
    if (item.value instanceof InputError) refuse(item.value.message, BROKEN);
    const [record, where] = toPlaced(item);
    for (const [id, piece] of FORMATS[format].split?.(record, where) ?? [])
      byTrace.add(id, [piece, where]);
  }
  const ids = byTrace.listKeys();
  return ids.map((id) => ({
    suffix: ids.length > 1 ? `#${id}` : "",
    open: () => ({ root: {}, records: byTrace.list(id) }),
    spans: { format, id, pieces: byTrace.list(id) },
  }));
}

/** Whether an item is a whole run, and not one of a run's lines. */
export function isWholeRun({ value }: Item): boolean {
  if (Array.isArray(value)) return typeof value[0] !== "string";
  if (!isRecord(value) || value instanceof InputError || "role" in value) return false;
  if ("type" in value && !("messages" in value)) return false;
  try {
    return findFormat({ root: value, records: [] }) !== undefined;
  } catch {
    // Only a run's own list of messages can be at fault.
    return true;
  }
}

/** The runs among a file's lines or items. `whole` is the file as one run. */
export function listRuns(items: Item[], whole: () => Recording): Run[] {
  const first = items.find(({ value }) => !(value instanceof InputError));
  const format = first && findSpanFormat(first);
  if (format) {
    const runs = splitSpans(format, items);
    return runs.length > 0 ? runs : refuse("it holds no span. Export the agent's trace.");
  }
  if (!first?.suffix || !isWholeRun(first)) return [{ suffix: "", open: whole }];
  return items.map(({ value, suffix }) => ({
    suffix: items.length > 1 ? suffix : "",
    open: () => toRecording(value),
  }));
}

export function listValueRuns(value: unknown): Run[] {
  const items = Array.isArray(value)
    ? listItems(value)
    : [{ value, where: "the trace", suffix: "" }];
  return listRuns(items, () => toRecording(value));
}
