import { EVENT_ID, type Event, getScalarValue, parseEvents, SCALAR_STYLE } from "js-yaml";
import type { YamlPath } from "./values.ts";

/** Both count from 1. */
export interface Position {
  line: number;
  column: number;
}

/**
 * Where a value starts, and where its key does. An offset is -1 where there is nothing to point at.
 */
interface Place {
  offset: number;
  keyOffset: number;
  children?: Map<string, Place>;
}

export interface DuplicateKey {
  key: string;
  first: number;
  offset: number;
}

interface Frame {
  children: Map<string, Place>;
  isRecord: boolean;
  key?: { name: string; offset: number };
}

export function readEventOffset(event: Event): number {
  if (event.type === EVENT_ID.ALIAS) return event.anchorStart - 1;
  if (event.type !== EVENT_ID.SCALAR) return "start" in event ? event.start : -1;
  const isQuoted =
    event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED;
  return event.valueStart - (isQuoted ? 1 : 0);
}

/**
 * Maps every value of a well-formed document to its place. It parses the text again, so call it
 * only to report.
 */
export function indexPlaces(text: string): { root: Place; duplicates: DuplicateKey[] } {
  const top: Frame = { children: new Map(), isRecord: false };
  const frames = [top];
  const anchors = new Map<string, Place>();
  const duplicates: DuplicateKey[] = [];

  for (const event of parseEvents(text, {})) {
    if (event.type === EVENT_ID.POP && frames.length > 1) frames.pop();
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) continue;
    const frame = frames.at(-1) ?? top;
    const place: Place = { offset: readEventOffset(event), keyOffset: frame.key?.offset ?? -1 };
    const anchor =
      event.anchorStart === -1 ? undefined : text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE) {
      place.children = new Map();
      frames.push({ children: place.children, isRecord: event.type === EVENT_ID.MAPPING });
    }
    if (anchor !== undefined && event.type === EVENT_ID.ALIAS)
      place.children = anchors.get(anchor)?.children;
    else if (anchor !== undefined) anchors.set(anchor, place);

    if (!frame.isRecord) {
      frame.children.set(String(frame.children.size), place);
    } else if (frame.key === undefined) {
      const name =
        event.type === EVENT_ID.SCALAR ? getScalarValue(text, event) : `*${place.offset}`;
      frame.key = { name, offset: place.offset };
    } else {
      const { name, offset } = frame.key;
      const earlier = frame.children.get(name);
      if (earlier && name !== "<<")
        duplicates.push({ key: name, first: earlier.keyOffset, offset });
      frame.children.set(name, place);
      frame.key = undefined;
    }
  }
  return { root: top.children.get("0") ?? { offset: 0, keyOffset: -1 }, duplicates };
}

function findChild(place: Place, name: string): Place | undefined {
  const merged = place.children?.get("<<");
  const own = place.children?.get(name);
  if (own || !merged) return own;
  // `<<` takes one mapping or a list of them.
  const parents = merged.children?.has("0") ? [...merged.children.values()] : [merged];
  return parents.map((parent) => findChild(parent, name)).find(Boolean);
}

/**
 * The offset of the value or key at `path`, or of the nearest thing above it that the text holds.
 */
export function findOffset(root: Place, path: YamlPath, at: "key" | "value"): number {
  let place = root;
  let offset = Math.max(root.offset, 0);
  for (const step of path) {
    const child = findChild(place, String(step));
    if (child === undefined) break;
    place = child;
    const choices =
      at === "key" ? [child.keyOffset, child.offset] : [child.offset, child.keyOffset];
    offset = choices.find((choice) => choice >= 0) ?? offset;
  }
  return offset;
}

/** Returns a function that turns offsets in this text into lines and columns. */
export function positionsIn(text: string): (offset: number) => Position {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return (offset) => {
    const line = starts.findLastIndex((start) => start <= offset);
    return { line: line + 1, column: offset - (starts[line] ?? 0) + 1 };
  };
}
