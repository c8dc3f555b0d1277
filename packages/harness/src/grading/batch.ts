import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { InputError, NotMeasuredError, PickledError } from "@pickled/system/internal";
import { readTraces, type TraceEntry } from "@pickled/trace";
import type { HarnessResult } from "../types.ts";
import type { Graded, Grading } from "./grader.ts";
import { type BatchSummary, Tally } from "./tally.ts";

/** One run of a batch, with its grade or why it has none. */
export interface TraceOutcome {
  result: HarnessResult;
  entry: TraceEntry;
  graded?: Graded;
  error?: PickledError;
}

/** What `gradeTraces` takes. */
export interface GradeTracesOptions {
  grading: Grading;
  /** Files and folders. `-` is `stdin`. */
  paths: string[];
  stdin?: Readable;
  /** Where the result is saved. In a folder of traces, it and its signed files are passed over. */
  output?: string;
  /** The percentage of the traces that must pass, from 1 to 100. Without one, all must. */
  threshold?: number;
  /** Told of each run in turn. Nothing else keeps its report. */
  onOutcome?(outcome: TraceOutcome): void | Promise<void>;
  signal?: AbortSignal;
}

/** After these, it is not known how many runs were left out. */
const HIDES_RUNS = [
  "file-not-found",
  "file-unreadable",
  "trace-none",
  "too-large",
  "trace-file-broken",
  "interrupted",
];

const SIGNED_FILE = /\.manifest\.json$|\.traces?-[\da-f]{12}\.\w+$/;

function isOwnOutput(file: string, { paths, output }: GradeTracesOptions): boolean {
  const isResult = output !== undefined && resolve(file) === resolve(output);
  return (isResult || SIGNED_FILE.test(file)) && !paths.includes(file);
}

function refuse(entry: TraceEntry, error: PickledError): TraceOutcome {
  const { label } = entry;
  const { message } = error;
  const refused = message.startsWith(`${label}: `) ? message.slice(label.length + 2) : message;
  return { entry, error, result: { label, refused } };
}

function interrupt(label: string): TraceOutcome {
  const message = `${label}: The run was interrupted before this had a report.`;
  const error = new NotMeasuredError({ code: "interrupted", message });
  return refuse({ label, file: label, refused: error }, error);
}

async function gradeEntry(entry: TraceEntry, options: GradeTracesOptions): Promise<TraceOutcome> {
  if ("refused" in entry) return refuse(entry, entry.refused);
  const { label, trace } = entry;
  try {
    const graded = await options.grading.grade({ trace, signal: options.signal });
    // An excerpt is a view of the trace's text, and would keep all of it in memory.
    return { entry, graded, result: { label, report: structuredClone(graded.report) } };
  } catch (error) {
    if (options.signal?.aborted) return interrupt(label);
    if (!(error instanceof PickledError)) throw error;
    error.message = `${label}: ${error.message}`;
    return refuse(entry, error);
  }
}

async function* listOutcomes(options: GradeTracesOptions): AsyncGenerator<TraceOutcome> {
  try {
    for await (const entry of readTraces(options)) {
      if (isOwnOutput(entry.file, options)) continue;
      const outcome = await gradeEntry(entry, options);
      yield outcome;
      if (outcome.error?.code === "interrupted") return;
    }
  } catch (error) {
    if (!options.signal?.aborted) throw error;
    yield interrupt("the other traces");
  }
}

/**
 * Grades every run in files and folders, one at a time. A refusal costs no other run its report.
 */
export async function gradeTraces(options: GradeTracesOptions): Promise<BatchSummary> {
  const { threshold, onOutcome } = options;
  if (threshold !== undefined && !(threshold >= 1 && threshold <= 100)) {
    throw new InputError({
      code: "bad-flag",
      message: `\`threshold\` is a percentage from 1 to 100, not ${threshold}. For 80%, give 80.`,
    });
  }
  const tally = new Tally();
  let isWhole = true;
  let previous: TraceEntry | undefined;
  for await (const outcome of listOutcomes(options)) {
    const { entry, error, result } = outcome;
    const brokeOff = previous?.file === entry.file && entry.label.length < previous.label.length;
    if (error && (brokeOff || HIDES_RUNS.includes(error.code))) isWhole = false;
    previous = entry;
    tally.add(result);
    await onOutcome?.(outcome);
  }
  const summary = tally.summarize(threshold);
  if (summary.total === 0)
    throw new InputError({
      code: "trace-none",
      message: "There is no trace to grade. Check the paths.",
    });
  return !isWhole && summary.gate === "passed" ? { ...summary, gate: "open" } : summary;
}
