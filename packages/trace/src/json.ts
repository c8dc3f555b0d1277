import { asRecord, formatBytes, InputError, isRecord, tryJson } from "@pickled/system/internal";

/** The largest trace that is read, as UTF-8. */
export const MAX_TRACE_BYTES: number = 32 * 2 ** 20;

/** How deep a trace's lists and objects may nest. */
export const MAX_TRACE_DEPTH = 100;

export type JsonObject = Record<string, unknown>;

/** An object, and its place for messages. */
export type Placed = [JsonObject, string];

export { asRecord, isRecord, tryJson };

export function asString(value: unknown): string | undefined {
  if (typeof value === "number") return String(value);
  return typeof value === "string" ? value : undefined;
}

export function refuse(message: string, code = "trace-invalid"): never {
  throw new InputError({ code, message });
}

export function describeKind(value: unknown): string {
  if (value === undefined) return "missing";
  if (value === null) return "null";
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}

export function expectString(value: unknown, where: string): string {
  return typeof value === "string"
    ? value
    : refuse(`${where} must be a string, but is ${describeKind(value)}.`);
}

export function expectName(value: unknown, where: string): string {
  const name = expectString(value, where);
  return name.trim() === "" ? refuse(`${where} is blank. Give the tool's name.`) : name;
}

export function expectObject(value: unknown, where: string): JsonObject {
  return isRecord(value)
    ? value
    : refuse(`${where} must be an object, but is ${describeKind(value)}.`);
}

/** The objects of a list that may be left out, each with its place for messages. */
export function listRecords(value: unknown, where: string): Placed[] {
  if (value === undefined || value === null) return [];
  if (!Array.isArray(value)) refuse(`${where} must be a list, but is ${describeKind(value)}.`);
  return value.map((item, index) => [
    expectObject(item, `${where}[${index}]`),
    `${where}[${index}]`,
  ]);
}

export function isTooDeep(value: unknown, room: number = MAX_TRACE_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (room === 0) return true;
  for (const item of Array.isArray(value) ? value : Object.values(value))
    if (typeof item === "object" && isTooDeep(item, room - 1)) return true;
  return false;
}

export function checkDepth(value: unknown, room?: number): void {
  if (!isTooDeep(value, room)) return;
  refuse(
    `lists and objects nest more than ${MAX_TRACE_DEPTH} deep. Flatten the deepest value.`,
    "trace-too-deep",
  );
}

export function checkSize(text: string): void {
  if (Buffer.byteLength(text) <= MAX_TRACE_BYTES) return;
  refuse(
    `it is larger than the limit of ${formatBytes(MAX_TRACE_BYTES)}. Grade a shorter run.`,
    "too-large",
  );
}

/**
 * The object or list that a string spells, as tools often return. Anything else comes back as it
 * is.
 */
export function unpackJson(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  const parsed = tryJson(value);
  return parsed === undefined || isTooDeep(parsed) ? value : parsed;
}

export interface Leaf {
  path: string;
  /** The nearest property name above the value. */
  key: string;
  value: string | number;
}

const MAX_PATH_LENGTH = 1000;

/** Every string and number inside a JSON value. */
export function listLeaves(root: unknown): Leaf[] {
  const leaves: Leaf[] = [];
  const visit = (value: unknown, path: string, key: string): void => {
    const below = (step: string): string =>
      path.length + step.length > MAX_PATH_LENGTH ? path : path + step;
    if (typeof value === "string" || typeof value === "number") leaves.push({ path, key, value });
    else if (Array.isArray(value))
      for (const [index, item] of value.entries()) visit(item, below(`[${index}]`), key);
    else if (isRecord(value)) {
      for (const [name, item] of Object.entries(value))
        visit(item, below(path === "" ? name : `.${name}`), name);
    }
  };
  visit(root, "", "");
  return leaves;
}

/**
 * A JSON value's keys and values as lines of text, without the escapes that would hide a word's
 * start.
 */
export function flatText(value: unknown): string {
  const unpacked = unpackJson(value);
  if (typeof unpacked === "string") return unpacked;
  const lines: string[] = [];
  const visit = (item: unknown, label: string): void => {
    if (Array.isArray(item)) for (const inner of item) visit(inner, "");
    else if (isRecord(item)) {
      for (const [key, inner] of Object.entries(item)) {
        if (typeof inner === "object" && inner !== null) lines.push(key);
        visit(inner, `${key}: `);
      }
    } else if (item !== undefined && item !== null) lines.push(`${label}${item}`);
  };
  visit(unpacked, "");
  return lines.join("\n");
}
