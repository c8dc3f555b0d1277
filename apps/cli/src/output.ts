import { printableJson, terminalText, writeFileAtomic } from "@pickled/system/internal";

export const endLine = (text: string): string =>
  text === "" || text.endsWith("\n") ? text : `${text}\n`;

/** Prints a result on standard output. Renderers have already made its text safe. */
export function print(text: string): void {
  process.stdout.write(endLine(text));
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

/** Writes a result to the `--output` file if there is one, else to standard output. */
export async function deliver(text: string, outputFile: string | undefined): Promise<void> {
  if (outputFile === undefined) print(text);
  else await writeFileAtomic({ path: outputFile, content: endLine(text) });
}

export function useColor(stream: NodeJS.WriteStream = process.stdout): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR || FORCE_COLOR === "0") return false;
  return Boolean(FORCE_COLOR) || (stream.isTTY === true && TERM !== "dumb");
}
