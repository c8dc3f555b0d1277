import { asString, type JsonObject, type Placed } from "./json.ts";
import type { Trace } from "./types.ts";

/** One run, parsed but not yet read. */
export interface Recording {
  /** The one object that it is; empty for a list or for JSON Lines. */
  root: JsonObject;
  /** Its lines or items, or else `root` alone. */
  records: Placed[];
}

/** One row of the table of formats. */
export interface Format {
  /** Its name in messages. */
  title: string;
  matches(recording: Recording): boolean;
  /** Reads every call, or refuses. */
  read(recording: Recording): Trace;
}

export function hasType({ records }: Recording, pattern: RegExp): boolean {
  return records.some(([record]) => pattern.test(asString(record.type) ?? ""));
}
