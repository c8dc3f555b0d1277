import { asRecord, asString, isRecord, type JsonObject } from "../json.ts";

/** One timed step of a run, whichever tracer recorded it. */
export interface Span {
  id: string | undefined;
  parentId: string | undefined;
  name: string;
  /** In milliseconds. */
  start: number;
  end: number;
  /** What the tracer itself calls it, such as `GENERATION` or `tool`. */
  type?: string;
  error?: string;
  input?: unknown;
  output?: unknown;
  attributes: JsonObject;
  events: { name: string; attributes: JsonObject }[];
}

/** Reads a date to below the millisecond, which is often all that orders two spans. */
export function readDate(value: unknown): number {
  const text = asString(value) ?? "";
  if (typeof value === "number") return value;
  const zoned = /(Z|[+-]\d\d:?\d\d)$/.test(text) ? text : `${text}Z`;
  return Date.parse(zoned) + Number(`0.${/\.\d{3}(\d+)/.exec(text)?.[1] ?? 0}`) || 0;
}

const MAX_KEY_DEPTH = 12;

function toLists(value: unknown, room: number): unknown {
  if (Array.isArray(value))
    return value.map((item) => (room > 0 && isRecord(item) ? nestKeys(item, room - 1) : item));
  if (!(value instanceof Map)) return value;
  const entries = [...value].map(([key, item]) => [key, toLists(item, room)]);
  if (!entries.every(([key]) => /^\d+$/.test(key))) return Object.fromEntries(entries);
  return entries.sort(([a], [b]) => a - b).map(([, item]) => item);
}

/** Turns `{"a.0.b": 1}` into `{a: [{b: 1}]}`. */
function nestKeys(flat: JsonObject, room = 3): unknown {
  const root = new Map<string, unknown>();
  for (const [key, value] of Object.entries(flat)) {
    const steps = key.split(".", MAX_KEY_DEPTH);
    let parent = root;
    for (const step of steps.slice(0, -1)) {
      if (!(parent.get(step) instanceof Map)) parent.set(step, new Map());
      parent = parent.get(step) as typeof root;
    }
    parent.set(steps.at(-1) as string, value);
  }
  return root.size === 0 ? undefined : toLists(root, room);
}

/** An attribute, whether it is one value, spread over keys such as `NAME.0.role`, or nested. */
export function getAttribute(attributes: JsonObject, name: string): unknown {
  const spread = Object.keys(attributes).filter((key) => key.startsWith(`${name}.`));
  if (spread.length > 0 && !(name in attributes))
    return nestKeys(
      Object.fromEntries(spread.map((key) => [key.slice(name.length + 1), attributes[key]])),
    );
  const nested = (): unknown =>
    name.split(".").reduce<unknown>((value, step) => asRecord(value)[step], attributes);
  return toLists(
    attributes[name] ?? nested(),
    name.startsWith("llm.") || name.startsWith("retrieval.") ? 3 : 0,
  );
}
