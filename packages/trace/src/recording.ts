import { asString, type JsonObject, type Placed, refuse } from "./json.ts";
import type { Trace } from "./types.ts";

/** The files around a recording's own. Paths are relative to its folder. */
export interface Beside {
  /** The recording's own path, with `/` between its parts. */
  path: string;
  /** The files in and below a folder; none if it is not there. */
  list(folder: string): string[];
  /** Reads a file as a part of this run, if it is there. */
  open(path: string): Recording | undefined;
}

/** One run, parsed but not yet read. */
export interface Recording {
  /** The one object that it is; empty for a list or for JSON Lines. */
  root: JsonObject;
  /** Its lines or items, or else `root` alone. */
  records: Placed[];
  beside?: Beside;
  /** It is the output of a trial that was paid for, which is read as far as it goes. */
  isLive?: boolean;
}

/** One row of the table of formats. */
export interface Format {
  /** Its name in messages. */
  title: string;
  /** A format that holds a whole run in one object looks only at `root` to tell. */
  matches(recording: Recording): boolean;
  /** Reads every call, or refuses. */
  read(recording: Recording): Trace;
  /**
   * For a format whose records mix runs: cuts a record into pieces, each with its run's id. The
   * pieces of one run are a recording in the same format.
   */
  split?(record: JsonObject, where: string): [run: string, piece: JsonObject][];
}

export function hasType({ records }: Recording, pattern: RegExp): boolean {
  return records.some(([record]) => pattern.test(asString(record.type) ?? ""));
}

/** Refuses a run of which a part, such as a subagent's calls, was recorded elsewhere. */
export function refuseGap({ isLive }: Recording, part: string, fix: string): void {
  if (!isLive) refuse(`it lacks the calls of ${part}. ${fix}`, "trace-incomplete");
}
