import { readFileSync, type Stats, statSync } from "node:fs";
import { dirname, isAbsolute, posix, resolve, sep } from "node:path";
import {
  decodeText,
  describeFileError,
  formatBytes,
  InputError,
  walkFiles,
} from "@pickled/system/internal";
import { MAX_TRACE_BYTES, refuse } from "../json.ts";
import { addLabel, attempt, listTextRuns } from "../parse.ts";
import type { Beside, Recording } from "../recording.ts";

/** How much the files of one run's subagents may hold together. */
const MAX_JOINED_BYTES = 4 * MAX_TRACE_BYTES;
const MAX_LISTED_DEPTH = 4;

export function inspect(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** The files around one trace. Those that its reader opens are added to `opened`. */
export function openBeside(file: string, opened: Set<string>): Beside {
  const home = dirname(resolve(file));
  const listed = new Map<string, string[]>();
  let bytes = 0;

  function read(path: string, size: number): Recording {
    bytes += size;
    if (size > MAX_TRACE_BYTES || bytes > MAX_JOINED_BYTES) {
      const [each, all] = [MAX_TRACE_BYTES, MAX_JOINED_BYTES].map(formatBytes);
      const limits = `${each} each and ${all} in all`;
      refuse(`the files of a run may hold ${limits}. Grade a shorter run.`, "too-large");
    }
    let content: Buffer;
    try {
      content = readFileSync(path);
    } catch (error) {
      return refuse(`it cannot be read: ${describeFileError(error)}.`, "file-unreadable");
    }
    return listTextRuns(decodeText(content, "it"))[0]?.open() as Recording;
  }

  return {
    path: resolve(file).replaceAll(sep, "/"),
    list(folder: string): string[] {
      const root = resolve(home, folder);
      const skip = (path: string): boolean => path.split("/").length > MAX_LISTED_DEPTH;
      const paths =
        listed.get(root) ?? (inspect(root)?.isDirectory() ? walkFiles({ root, skip }) : []);
      listed.set(root, paths);
      return paths.map((one) => posix.join(folder, one));
    },
    open(name: string): Recording | undefined {
      const path = resolve(home, name);
      const stats = isAbsolute(name) && !path.startsWith(home + sep) ? undefined : inspect(path);
      if (!stats?.isFile()) return undefined;
      opened.add(path);
      const recording = attempt(() => read(path, stats.size));
      if (recording instanceof InputError) throw addLabel(recording, name);
      return {
        ...recording,
        records: recording.records.map(([record, where]) => [record, `${name}, ${where}`]),
      };
    },
  };
}
