import { stripVTControlCharacters } from "node:util";

/**
 * Stands in for `string-width` in the bundle. yargs measures only our help text, where each
 * character takes one column, and loading that library's Unicode tables takes as long as starting
 * Node.
 */
export default function helpWidth(text: string): number {
  return stripVTControlCharacters(text).length;
}
