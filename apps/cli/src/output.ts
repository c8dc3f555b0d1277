import { fstatSync, writeFileSync } from "node:fs";
import {
  checkOutput,
  describeFileError,
  getErrno,
  printableJson,
  terminalText,
  writeFileAtomic,
} from "@pickled/system/internal";
import { Exit } from "./exit-codes.ts";

export { checkOutput };

export const endLine = (text: string): string =>
  text === "" || text.endsWith("\n") ? text : `${text}\n`;

let isOutputLost = false;

/** Whether standard output took less than the whole result. */
export const hasLostOutput = (): boolean => isOutputLost;

/** Says so once and goes on, as a paid run may still have files to write. */
export function reportLostOutput(error: unknown): void {
  // A reader such as `head` may leave early.
  if (isOutputLost || getErrno(error) === "EPIPE" || getErrno(error) === "EIO") return;
  isOutputLost = true;
  process.exitCode = Exit.notMeasured;
  note(
    `Cannot write to standard output: ${describeFileError(error)}. What it holds is cut short. Free some space, and try again.`,
  );
}

/** Prints a result on standard output. Renderers have already made its text safe. */
export function print(text: string): void {
  try {
    // Node's stream takes a short write to a file for a whole one.
    if (fstatSync(1).isFile()) writeFileSync(1, Buffer.from(endLine(text)));
    else process.stdout.write(endLine(text));
  } catch (error) {
    reportLostOutput(error);
  }
}

/** Prints progress or advice on standard error. */
export function note(text: string): void {
  process.stderr.write(endLine(terminalText(text)));
}

export function warn(text: string): void {
  note(`warning: ${text}`);
}

export function toJson(value: unknown): string {
  return printableJson(value);
}

/** Writes a result to the `--output` file, unless that is an input, or else to standard output. */
export async function deliver(
  text: string,
  path: string | undefined,
  inputs: string[] = [],
): Promise<void> {
  if (path === undefined) return print(text);
  await checkOutput({ path, inputs });
  await writeFileAtomic({ path, content: endLine(text) });
}

export function useColor(stream: NodeJS.WriteStream = process.stdout): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR || FORCE_COLOR === "0") return false;
  return Boolean(FORCE_COLOR) || (stream.isTTY === true && TERM !== "dumb");
}
