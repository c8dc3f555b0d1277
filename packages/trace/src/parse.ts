import { InputError, messageOf } from "@pickled/system/internal";
import { readRecords, readValue, refuseFormat } from "./detect.ts";
import { checkDepth, checkSize, isRecord, refuse, tryJson } from "./json.ts";
import type { ParsedTrace, Trace } from "./types.ts";

function labelled<T>(label: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError({ code: error.code, message: `${label}: ${error.message}` });
  }
}

/** The parser's own message quotes the text, which may hold a credential, so only the place is taken from it. */
function placeOfSyntaxError(text: string): string {
  try {
    JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1];
    if (position !== undefined) {
      const lines = text.slice(0, Number(position)).split("\n");
      return ` at line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    }
  }
  return "";
}

function readLines(text: string): ParsedTrace {
  const values: unknown[] = [];
  const lineNumbers: number[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() === "") continue;
    const value = tryJson(line);
    if (values.length === 0 && !isRecord(value)) {
      if (!/^\s*[[{]/.test(line)) refuseFormat("it is neither JSON nor JSON Lines");
      refuse(`it is not valid JSON${placeOfSyntaxError(text)}. Check that the file is whole.`);
    }
    if (value === undefined)
      refuse(`line ${index + 1} is not valid JSON. If the recording was cut off, remove it.`);
    checkDepth(value);
    values.push(value);
    lineNumbers.push(index + 1);
  }
  if (values.length === 0) refuseFormat("it is empty");
  return readRecords(values, (index) => `line ${lineNumbers[index]}`);
}

/** Reads JSON or JSON Lines in any known format. Throws an `InputError` that starts with `label`. */
export function parseTrace({
  text,
  label = "trace",
}: {
  text: string;
  label?: string;
}): ParsedTrace {
  return labelled(label, () => {
    checkSize(text);
    const clean = text.replace(/^\uFEFF/, "");
    const value = tryJson(clean);
    if (value === undefined) return readLines(clean);
    checkDepth(value);
    return readValue(value);
  });
}

/** Reads a parsed JSON value in any known format; JSON Lines come as a list. Throws an `InputError`. */
export function toTrace({ value, label = "trace" }: { value: unknown; label?: string }): Trace {
  return labelled(label, () => {
    checkDepth(value);
    checkSize(JSON.stringify(value) ?? "");
    return readValue(value).trace;
  });
}
