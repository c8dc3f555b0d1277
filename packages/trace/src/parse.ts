import { getMessage, InputError } from "@pickled/system/internal";
import {
  type Item,
  isWholeRun,
  listRuns,
  listValueRuns,
  type Run,
  readRecording,
  refuseFormat,
  toPlaced,
} from "./detect.ts";
import { checkDepth, checkSize, refuse, tryJson } from "./json.ts";
import { NO_AGENT } from "./spans/merge.ts";
import type { ParsedTrace, Trace } from "./types.ts";

/** What `read` gives, or the `InputError` that it throws. */
export function attempt<T>(read: () => T): T | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

export function addLabel({ code, message }: InputError, label: string): InputError {
  return new InputError({ code, message: `${label}: ${message}` });
}

/**
 * The parser's own message quotes the text, which may hold a credential, so only the place is kept.
 */
function locateSyntaxError(text: string): string {
  try {
    JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(getMessage(error))?.[1];
    if (position !== undefined) {
      const lines = text.slice(0, Number(position)).split("\n");
      return ` at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    }
  }
  return "";
}

export function parseLine(line: string, number: number): Item {
  const value = attempt(() => {
    const parsed = tryJson(line);
    if (parsed === undefined)
      refuse(`line ${number} is not valid JSON. If the recording was cut off, remove it.`);
    checkDepth(parsed);
    return parsed;
  });
  return { value, where: `line ${number}`, suffix: `:${number}` };
}

function isJsonLine(line: string): boolean {
  return /^\s*[[{]/.test(line) && tryJson(line) !== undefined;
}

/** Puts each indented object on the line where it starts. */
function foldObjects(text: string): string[] {
  return text.split(/(?<=^\}\r?)\n/m).flatMap((object) => {
    const lines = object.split("\n");
    return [lines.join(""), ...lines.slice(1).fill("")];
  });
}

/** The runs in JSON or JSON Lines. */
export function listTextRuns(text: string): Run[] {
  checkSize(text);
  const clean = text.replace(/^\uFEFF/, "");
  const value = tryJson(clean);
  if (value !== undefined) {
    checkDepth(value);
    return listValueRuns(value);
  }
  // Consoles and `jq` print one indented object after another.
  const lines =
    /^\{\r?\n/.test(clean) && /^\}\s*^\{/m.test(clean) ? foldObjects(clean) : clean.split("\n");
  const [first = refuseFormat("it is empty"), second = ""] = lines.filter((line) => line.trim());
  if (!isJsonLine(first) && !isWholeRun(parseLine(second, 2))) {
    if (!/^\s*[[{]/.test(first)) refuseFormat("it is neither JSON nor JSON Lines");
    refuse(`it is not valid JSON${locateSyntaxError(clean)}. Check that the file is whole.`);
  }
  const items = lines.flatMap((line, index) =>
    line.trim() === "" ? [] : [parseLine(line, index + 1)],
  );
  return listRuns(items, () => ({ root: {}, records: items.map(toPlaced) }));
}

function readOnlyRun(label: string, list: () => Run[]): ParsedTrace {
  const outcome = attempt(() => {
    const all = list().map((run) => attempt(() => readRecording(run.open())));
    const runs = all.filter((run) => !(run instanceof InputError && run.code === NO_AGENT));
    if (runs.length <= 1) return (runs[0] ?? all[0]) as ParsedTrace | InputError;
    const fix = "Give it as a file, to `pickled harness run` or to `readTraces`.";
    return refuse(`it holds ${runs.length} runs, and a trace is one run. ${fix}`);
  });
  if (outcome instanceof InputError) throw addLabel(outcome, label);
  return outcome;
}

/** Reads one run, as JSON or JSON Lines in any known format. Throws an `InputError`. */
export function parseTrace(options: { text: string; label?: string }): ParsedTrace {
  return readOnlyRun(options.label ?? "trace", () => listTextRuns(options.text));
}

/**
 * Reads a parsed JSON value in any known format; JSON Lines come as a list. Throws an `InputError`.
 */
export function toTrace({ value, label = "trace" }: { value: unknown; label?: string }): Trace {
  return readOnlyRun(label, () => {
    checkDepth(value);
    checkSize(JSON.stringify(value) ?? "");
    return listValueRuns(value);
  }).trace;
}
