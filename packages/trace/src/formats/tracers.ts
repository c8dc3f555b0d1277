import { TOOL_ERROR } from "../builder.ts";
import { asRecord, asString, type JsonObject, listRecords } from "../json.ts";
import { describeError } from "../messages/outcome.ts";
import type { Format } from "../recording.ts";
import { defineSpans } from "../spans/format.ts";
import { decode } from "../spans/payload.ts";
import { readDate, type Span } from "../spans/span.ts";

type Pieces = [string, JsonObject][];

/** An API's page of results is `{data: […]}`. */
const orPage =
  (isOwn: (record: JsonObject) => boolean) =>
  (record: JsonObject): boolean =>
    isOwn(record) || (Array.isArray(record.data) && isOwn(asRecord(record.data[0])));

function splitPages(split: (record: JsonObject, where: string) => Pieces): typeof split {
  return (record, where) =>
    Array.isArray(record.data)
      ? listRecords(record.data, `${where}.data`).flatMap(([one, at]) => split(one, at))
      : split(record, where);
}

function splitLangfuse(record: JsonObject, where: string): Pieces {
  const traceId = asString(record.traceId ?? record.trace_id);
  if (traceId !== undefined) return [[traceId, record]];
  const { observations: own, ...trace } = asRecord(record.trace ?? record);
  const id = asString(trace.id) ?? where;
  const root = { ...trace, id: undefined, traceId: id, type: "TRACE", startTime: trace.timestamp };
  const observations = listRecords(record.observations ?? own, `${where}.observations`);
  return [root, ...observations.map(([one]) => ({ ...one, traceId: id }))].map((one) => [id, one]);
}

export const langfuse: Format = defineSpans({
  title: "Langfuse",
  isOwn: orPage(
    (record) =>
      (Array.isArray(record.observations ?? asRecord(record.trace).observations) &&
        !("messages" in record)) ||
      ("type" in record &&
        (("traceId" in record && "startTime" in record) || "parent_observation_id" in record)),
  ),
  split: splitPages(splitLangfuse),
  toSpans: (pieces) =>
    pieces.map((one): Span => {
      const metadata = asRecord(decode(one.metadata));
      const message = asString(one.statusMessage ?? one.status_message) || TOOL_ERROR;
      return {
        id: asString(one.id),
        parentId: asString(one.parentObservationId ?? one.parent_observation_id),
        name: asString(one.name) ?? "",
        type: asString(one.type),
        start: readDate(one.startTime ?? one.start_time),
        end: readDate(one.endTime ?? one.end_time ?? one.startTime ?? one.start_time),
        error: one.level === "ERROR" ? message : undefined,
        input: one.input,
        output: one.output,
        attributes: one.type === "TRACE" ? {} : asRecord(decode(metadata.attributes)),
        events: [],
      };
    }),
});

function splitRun({ child_runs: children, ...run }: JsonObject, where: string): Pieces {
  const id = asString(run.trace_id ?? run.id) ?? where;
  const below = listRecords(children, `${where}.child_runs`).flatMap(([child, at]) =>
    splitRun({ parent_run_id: run.id, ...child, trace_id: id }, at),
  );
  return [[id, run], ...below];
}

/** The runs that LangChain's own tracer sends to LangSmith. */
export const langsmith: Format = defineSpans({
  title: "LangSmith runs",
  isOwn: (record) => "run_type" in record && "inputs" in record,
  split: splitRun,
  toSpans: (pieces) =>
    pieces.map((run): Span => {
      const unwrap = (value: unknown, key: string): unknown =>
        Object.keys(asRecord(value)).join() === key ? asRecord(value)[key] : value;
      return {
        id: asString(run.id),
        parentId: asString(run.parent_run_id),
        name: asString(run.name) ?? "",
        type: asString(run.run_type),
        start: readDate(run.start_time),
        end: readDate(run.end_time ?? run.start_time),
        error: describeError(run.error).error,
        input: decode(unwrap(run.inputs, "input")),
        output: unwrap(run.outputs, "output"),
        attributes: {},
        events: [],
      };
    }),
});

/** What the OpenAI Agents SDK's tracing exports. */
export const openaiAgentsSpans: Format = defineSpans({
  title: "OpenAI Agents spans",
  isOwn: orPage(({ object }) => object === "trace.span" || object === "trace"),
  split: splitPages((record) => [[asString(record.trace_id ?? record.id) ?? "", record]]),
  toSpans: (pieces) =>
    pieces.map((span): Span => {
      const data = asRecord(span.span_data);
      return {
        id: asString(span.id),
        parentId: asString(span.parent_id),
        name: asString(data.name ?? data.type) ?? "",
        type: asString(data.type),
        start: readDate(span.started_at),
        end: readDate(span.ended_at),
        error: describeError(span.error).error,
        input: data.input,
        output: data.output ?? data.response,
        attributes: {},
        events: [],
      };
    }),
});
