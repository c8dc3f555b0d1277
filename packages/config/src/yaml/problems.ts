import { groupDigits, InputError } from "@pickled/system/internal";
import type { Position } from "./positions.ts";
import type { YamlPath } from "./values.ts";

/** One mistake or doubt in a document. */
export interface Problem {
  path: YamlPath;
  /** Whether the position is that of the last key in `path` or, by default, of its value. */
  at?: "key" | "value";
  message: string;
}

/** A parsed file that can say where each of its values stands. */
export interface YamlDocument {
  label: string;
  text: string;
  /**
   * `undefined` for a file with nothing in it. Values that came through an alias are shared, not
   * copied.
   */
  value: unknown;
  locate(path: YamlPath, at?: "key" | "value"): Position;
}

/** Past this many, problems are counted and not listed. */
export const MAX_LISTED = 200;

export function locatedLine(label: string, { line, column }: Position, message: string): string {
  return `${label}:${line}:${column}  ${message}`;
}

/** `file:line:column  message` for each problem, in the file's order. */
export function locateProblems(document: YamlDocument, problems: Problem[]): string[] {
  const lines = problems
    .slice(0, MAX_LISTED)
    .map(({ path, at, message }) => ({ ...document.locate(path, at), message }))
    .sort((left, right) => left.line - right.line || left.column - right.column)
    .map((problem) => locatedLine(document.label, problem, problem.message));
  const unlisted = problems.length - lines.length;
  if (unlisted > 0) lines.push(`${document.label} has ${groupDigits(unlisted)} more, not listed.`);
  return [...new Set(lines)];
}

/** One error that lists every problem. */
export function problemsError(
  document: YamlDocument,
  problems: Problem[],
  code: string,
): InputError {
  return new InputError({ code, message: locateProblems(document, problems).join("\n") });
}
