import { type JsonObject, refuse } from "../json.ts";
import type { Format } from "../recording.ts";
import { mergeSpans } from "./merge.ts";
import type { Span } from "./span.ts";

interface SpanFormat {
  title: string;
  isOwn(record: JsonObject): boolean;
  /** The spans in a record, or the record if it is one, each with its trace's id. */
  split: NonNullable<Format["split"]>;
  toSpans(pieces: JsonObject[]): Span[];
}

/** A tracer's export. Each says only how its spans are laid out. */
export function defineSpans({ title, isOwn, split, toSpans }: SpanFormat): Format {
  return {
    title,
    matches: ({ records }) => records.some(([record]) => isOwn(record)),
    split(record, where) {
      if (!isOwn(record)) refuse(`${where} is not in the format of the rest, ${title}.`);
      return split(record, where);
    },
    read({ records }): ReturnType<Format["read"]> {
      const pieces = records.flatMap(([record, where]) => split(record, where));
      return mergeSpans(toSpans(pieces.map(([, piece]) => piece)), pieces[0]?.[0]);
    },
  };
}
