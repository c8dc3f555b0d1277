import { TOOL_ERROR } from "../builder.ts";
import { asRecord, asString, isRecord, type JsonObject, listRecords } from "../json.ts";
import { Queues } from "../queues.ts";
import type { Format } from "../recording.ts";
import { defineSpans } from "../spans/format.ts";
import { readDate, type Span } from "../spans/span.ts";

/** What holds spans or log records in OTLP, and in Tempo's, Jaeger's and Phoenix's exports. */
const HOLDERS = [
  ...["trace", "result", "data", "batches", "resourceSpans", "resource_spans", "scopeSpans"],
  ...["scope_spans", "instrumentationLibrarySpans", "spans", "resourceLogs", "scopeLogs"],
  "logRecords",
];

function readIds(span: JsonObject): { trace?: string; id?: string } {
  const context = asRecord(span.context ?? span._spanContext);
  return {
    trace: asString(
      span.traceId ??
        span.traceID ??
        span.trace_id ??
        context.trace_id ??
        context.traceId ??
        span["context.trace_id"],
    ),
    id: asString(
      span.spanId ??
        span.spanID ??
        span.span_id ??
        context.span_id ??
        context.spanId ??
        span["context.span_id"],
    ),
  };
}

function listHeld(record: JsonObject, where: string): [string, JsonObject][] {
  const { trace, id } = readIds(record);
  if (trace !== undefined && id !== undefined) return [[trace, record]];
  return HOLDERS.flatMap((key) => {
    const held = record[key];
    if (typeof held !== "object") return [];
    return listRecords(isRecord(held) ? [held] : held, `${where}.${key}`).flatMap(([one, at]) =>
      listHeld(one, at),
    );
  });
}

function holdsSpan(value: unknown): boolean {
  if (Array.isArray(value)) return value.some(holdsSpan);
  if (!isRecord(value) || "role" in value || "messages" in value) return false;
  const { trace, id } = readIds(value);
  if (trace !== undefined && id !== undefined) return true;
  return HOLDERS.some((key) => (/^resource/.test(key) ? key in value : holdsSpan(value[key])));
}

function readValue(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const [key = "", inner] = Object.entries(value)[0] ?? [];
  if (/^kvlist_?value$/i.test(key)) return readAttributes(asRecord(inner).values);
  if (/^array_?value$/i.test(key)) return [asRecord(inner).values ?? []].flat().map(readValue);
  if (/^int_?value$/i.test(key) && Number.isSafeInteger(Number(inner))) return Number(inner);
  return /^[a-z]+_?value$/i.test(key) || key === "" ? inner : value;
}

function readAttributes(list: unknown): JsonObject {
  if (!Array.isArray(list)) return asRecord(list);
  return Object.fromEntries(list.map(asRecord).map(({ key, value }) => [key, readValue(value)]));
}

/** OTLP counts nanoseconds and Jaeger microseconds, and the SDKs print dates. */
function readTime(span: JsonObject, edge: "start" | "end"): number {
  const nanoseconds = span[`${edge}TimeUnixNano`] ?? span[`${edge}_time_unix_nano`];
  if (nanoseconds !== undefined) return Number(nanoseconds) / 1e6;
  const { startTime, duration = 0 } = span;
  if (typeof startTime === "number")
    return (startTime + (edge === "end" ? Number(duration) : 0)) / 1e3;
  const time = span[`${edge}_time`] ?? span[`${edge}Time`];
  return Array.isArray(time) ? time[0] * 1e3 + time[1] / 1e6 : readDate(time);
}

function readEvent(event: JsonObject): Span["events"][number] {
  const body = asRecord(readValue(event.body));
  const attributes = { ...readAttributes(event.attributes ?? event.fields), ...body };
  const name = event.name ?? event.eventName ?? event.event_name;
  return {
    name: asString(name ?? attributes["event.name"] ?? attributes.event) ?? "",
    attributes,
  };
}

function readError(span: JsonObject, attributes: JsonObject): string | undefined {
  const status = asRecord(span.status);
  const code =
    status.code ?? status.status_code ?? span.status_code ?? attributes["otel.status_code"];
  if (
    !/^2$|error$/i.test(asString(code) ?? "") &&
    attributes.error !== true &&
    !attributes["error.type"]
  )
    return undefined;
  const words = [
    status.message,
    status.description,
    span.status_message,
    attributes["otel.status_description"],
    attributes["error.type"],
  ];
  return words.map(asString).find(Boolean) ?? TOOL_ERROR;
}

const isLogRecord = (piece: JsonObject): boolean =>
  (piece.name ?? piece.operationName) === undefined;

function toSpans(pieces: JsonObject[]): Span[] {
  const logs = new Queues<JsonObject>();
  for (const piece of pieces.filter(isLogRecord)) logs.add(readIds(piece).id ?? "", piece);
  return pieces
    .filter((piece) => !isLogRecord(piece))
    .map((span) => {
      const { id } = readIds(span);
      // A table exported from Phoenix has a column for each attribute.
      const columns = Object.entries(span).filter(
        ([key, value]) => key.startsWith("attributes.") && value !== null,
      );
      const attributes = {
        ...Object.fromEntries(
          columns.map(([key, value]) => [key.slice("attributes.".length), value]),
        ),
        ...readAttributes(span.attributes ?? span.tags),
      };
      const [reference] = [span.references].flat().map(asRecord);
      const events = [span.events ?? span.logs ?? [], logs.list(id ?? "")].flat().map(asRecord);
      return {
        id,
        parentId: asString(
          span.parentSpanId ??
            span.parent_span_id ??
            span.parent_id ??
            asRecord(span.parent).span_id ??
            reference?.spanID ??
            asRecord(span.parentSpanContext).spanId,
        ),
        name: asString(span.name ?? span.operationName) ?? "",
        type: asString(span.span_kind),
        start: readTime(span, "start"),
        end: readTime(span, "end"),
        error: readError(span, attributes),
        attributes,
        events: events.map(readEvent),
      };
    });
}

export const opentelemetry: Format = defineSpans({
  title: "OpenTelemetry spans",
  isOwn: holdsSpan,
  split: listHeld,
  toSpans,
});
