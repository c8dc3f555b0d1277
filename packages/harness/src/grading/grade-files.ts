import { addAbortSignal, type Readable } from "node:stream";
import {
  decodeText,
  InputError,
  NotMeasuredError,
  PickledError,
  readBytes,
  readLimited,
} from "@pickled/system/internal";
import { MAX_TRACE_BYTES, parseTrace } from "@pickled/trace/internal";
import type { Graded, Grading } from "./grader.ts";

/** One trace file, with its grade or why it has none. */
export type FileOutcome = { label: string; path?: string } & (
  | { graded: Graded; bytes?: Buffer }
  | { error: PickledError }
);

interface GradeFilesOptions {
  grading: Grading;
  /** `-` is standard input. */
  paths: string[];
  stdin: Readable;
  /** Keep the bytes that were graded, for a manifest to bind. */
  keepBytes: boolean;
  signal: AbortSignal;
}

async function gradeFile(
  typed: string,
  { grading, stdin, keepBytes, signal }: GradeFilesOptions,
): Promise<FileOutcome> {
  const path = typed === "-" ? undefined : typed;
  const label = path ?? "standard input";
  try {
    signal.throwIfAborted();
    const bytes = await (path === undefined
      ? readLimited(addAbortSignal(signal, stdin), MAX_TRACE_BYTES, label)
      : readBytes({ path, maxBytes: MAX_TRACE_BYTES }));
    const { trace } = parseTrace({ text: decodeText(bytes, label), label });
    const graded = await grading.grade({ trace, signal }).catch((error: unknown) => {
      if (error instanceof PickledError) error.message = `${label}: ${error.message}`;
      throw error;
    });
    return { label, path, graded, bytes: keepBytes ? bytes : undefined };
  } catch (error) {
    if (error instanceof PickledError) return { label, path, error };
    if (!signal.aborted) throw error;
    const message = `${label}: The run was interrupted before this trace had a report.`;
    return { label, path, error: new NotMeasuredError({ code: "interrupted", message }) };
  }
}

/** Grades each file in turn. A refusal or an interruption does not cost the others their reports. */
export async function gradeFiles(options: GradeFilesOptions): Promise<FileOutcome[]> {
  if (options.paths.filter((path) => path === "-").length > 1) {
    throw new InputError({
      code: "bad-flag",
      message: "Standard input can be read only once. Give --trace - once.",
    });
  }
  const outcomes: FileOutcome[] = [];
  for (const path of options.paths) {
    outcomes.push(await gradeFile(path, options));
  }
  return outcomes;
}
