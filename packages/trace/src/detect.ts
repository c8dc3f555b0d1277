import { FORMATS } from "./formats/index.ts";
import { expectObject, isRecord, type Placed, refuse } from "./json.ts";
import type { Recording } from "./recording.ts";
import type { ParsedTrace, TraceFormat } from "./types.ts";

export function refuseFormat(problem: string): never {
  const known = Object.values(FORMATS).map(({ title }) => title);
  return refuse(`${problem}. The known formats are ${known.join(", ")}.`, "trace-format");
}

function readRecording(recording: Recording): ParsedTrace {
  const format = (Object.keys(FORMATS) as TraceFormat[]).find((id) =>
    FORMATS[id].matches(recording),
  );
  if (format) return { format, trace: FORMATS[format].read(recording) };
  const { length } = recording.records;
  if (recording.records.some(([record]) => "messages" in record))
    refuse(`it holds ${length} runs, and a trace is one run. Put each in a file of its own.`);
  return refuseFormat(
    length === 0 ? "it is an empty list" : "it is in no format that Pickled knows",
  );
}

/** Reads the lines of a JSONL file, or the items of a list. `place` names one for messages. */
export function readRecords(values: unknown[], place: (index: number) => string): ParsedTrace {
  const records = values.map((value, at): Placed => [expectObject(value, place(at)), place(at)]);
  return readRecording({ root: {}, records });
}

export function readValue(value: unknown): ParsedTrace {
  if (Array.isArray(value)) return readRecords(value, (index) => `[${index}]`);
  const root = isRecord(value) ? value : {};
  return readRecording({ root, records: [[root, "line 1"]] });
}
