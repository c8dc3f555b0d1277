import { InputError } from "@pickled/system/internal";
import { isRecord, refuse } from "../json.ts";
import { declareTools } from "../messages/content.ts";
import { findHiddenCalls } from "../messages/hidden-calls.ts";
import type { Trace } from "../types.ts";
import {
  describeSpan,
  type ModelStep,
  readStep,
  readWhole,
  type Step,
  TOOL_EVENT,
} from "./conventions.ts";
import { Conversation, type Entry, listEntries } from "./conversation.ts";
import { refuseUnfinished, refuseUnreadSpans } from "./gaps.ts";
import { decode } from "./payload.ts";
import type { Span } from "./span.ts";

/** The code of a trace in which no agent took part, such as a health check's. */
export const NO_AGENT = "trace-no-agent";

/** How many spans of a model's or a tool's, above one another, are compared. */
const MAX_ANCESTORS = 16;

interface Node {
  span: Span;
  step: Step | undefined;
  /** The nearest span above that has a step. */
  above?: Node;
  /** The tool that it runs inside, and how many tools deep that is. */
  tool?: string;
  depth: number;
  /** The keys of what models answered in the spans below. */
  below: Set<string>;
  /** A model's span below has messages. */
  wraps?: boolean;
  /** A tool ran before it ended, so its output may be that of several replies. */
  outlastsTool?: boolean;
}

/** Links each span to those above it. A span whose parent is missing is a root. */
function buildNodes(spans: Span[]): Node[] {
  const byId = new Map<unknown, Node>();
  for (const span of spans)
    byId.set(span.id ?? span, { span, step: readStep(span), depth: 0, below: new Set() });
  const linked = new Set<Node>();
  for (const node of byId.values()) {
    const path: Node[] = [];
    for (let at: Node | undefined = node; at && !linked.has(at); at = byId.get(at.span.parentId)) {
      linked.add(at);
      path.push(at);
    }
    for (const [index, at] of path.reverse().entries()) {
      const parent = byId.get(at.span.parentId);
      if (!parent || (index === 0 && path.includes(parent))) continue;
      const tool = parent.step?.kind === "tool" ? parent.step.call.name : undefined;
      at.above = parent.step ? parent : parent.above;
      at.tool = tool ?? parent.tool;
      at.depth = parent.depth + (tool === undefined ? 0 : 1);
    }
  }
  return [...byId.values()].sort(({ span: a }, { span: b }) => a.start - b.start || b.end - a.end);
}

function listAncestors(node: Node): Node[] {
  const found: Node[] = [];
  for (let at = node.above; at && found.length < MAX_ANCESTORS; at = at.above) found.push(at);
  return found;
}

const hasMessages = (step: Step | undefined): step is ModelStep =>
  step?.kind === "model" && step.input.length + step.output.length > 0;

/** Two tracers may each wrap the same call, and the inner one may keep only its text. */
function isRepeat({ step, above }: Node): boolean {
  if (hasMessages(step) && hasMessages(above?.step) && above.step.output.length > 0)
    return (
      step.input[0]?.isBare === true &&
      !above.step.input[0]?.isBare &&
      step.output.every(({ isBare }) => isBare)
    );
  if (step?.kind !== "tool" || above?.step?.kind !== "tool") return false;
  const { call } = above.step;
  if (call.name !== step.call.name && (call.id === undefined || call.id !== step.call.id))
    return false;
  call.input ??= step.call.input;
  call.outcome = { ...step.call.outcome, ...call.outcome };
  return true;
}

/** The events of one call, which share a parent, become the first of them. */
function joinToolEvents(nodes: Node[]): Node[] {
  const started = new Map<string, Step>();
  return nodes.filter(({ span, step }) => {
    const [, name, event] = TOOL_EVENT.exec(span.name) ?? [];
    if (name === undefined || step?.kind !== "tool") return true;
    const key = `${span.parentId} ${name}`;
    const first = event === "start" ? undefined : started.get(key);
    if (first?.kind !== "tool") return started.set(key, step);
    Object.assign(first.call.outcome, step.call.outcome);
    return false;
  });
}

const identify = ({ key, part }: Entry): string => (part.type === "call" ? part.id : "") + key;

/**
 * Two tracers' spans of one call share most of their time. Clocks make neighbours share a little.
 */
function isSameTime(first: Span | undefined, second: Span): boolean {
  if (!first) return false;
  const shared = Math.min(first.end, second.end) - second.start;
  return shared > 1 && shared > (second.end - first.start) / 2;
}

function refuseSilentModel(nodes: Node[]): void {
  let tools = nodes.filter(({ step }) => step?.kind === "tool").length;
  const silent = nodes.find((node) => {
    const { step, span, wraps } = node;
    if (step?.kind !== "model" || wraps || span.error) return false;
    const hasCall = [node, ...listAncestors(node)].some(
      ({ step: one }) =>
        one?.kind === "model" && listEntries(one.output).some(({ part }) => part.type === "call"),
    );
    return step.endsInCall && !hasCall && tools-- <= 0;
  });
  if (!silent) return;
  refuse(
    `${describeSpan(silent.span)} ended in a tool call, which was not recorded. ` +
      "Have the tracer capture message content.",
    "trace-incomplete",
  );
}

/** A tool's declaration is no reason to refuse a run. */
function offerTools(conversation: Conversation, nodes: Node[]): void {
  const models = nodes.flatMap(({ step }) => (step?.kind === "model" ? [step] : []));
  const distinct = new Map(
    models.flatMap(({ tools }) => tools).map((tool) => [JSON.stringify(tool), tool]),
  );
  const tools = [...distinct.values()]
    .filter(isRecord)
    .map((tool) => ({ ...tool, parameters: decode(tool.parameters) }));
  const { trace } = conversation.builder;
  try {
    if (tools.length > 0) declareTools(conversation.builder, tools, "tools");
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  const byName = new Map(trace.tools?.map((tool) => [tool.name, tool]));
  // A list that only some models' spans give would make the others' tools look made up.
  const isWhole = models.every(
    ({ tools: own, output }) =>
      own.length > 0 ||
      listEntries(output).every(({ part }) => part.type !== "call" || byName.has(part.name)),
  );
  if (trace.tools && isWhole) trace.tools = [...byName.values()];
  else delete trace.tools;
}

/** Reads the spans of one trace as one conversation, with each message and call once. */
export function mergeSpans(spans: Span[], traceId: string | undefined): Trace {
  const nodes = joinToolEvents(buildNodes(spans)).filter((node) => !isRepeat(node));
  const models = nodes.filter(({ step }) => hasMessages(step));
  const replies = new Map(
    models.map((node) => [node, listEntries((node.step as ModelStep).output)]),
  );
  for (const [node, entries] of replies) {
    for (const ancestor of listAncestors(node).filter(({ depth }) => depth === node.depth)) {
      ancestor.wraps = true;
      for (const { key } of entries) ancestor.below.add(key);
    }
  }
  let lastModel: Node | undefined;
  for (const node of nodes) {
    if (replies.has(node)) lastModel = node;
    else if (lastModel && node.step?.kind === "tool" && node.span.start < lastModel.span.end)
      lastModel.outlastsTool = true;
  }
  refuseSilentModel(nodes);
  const conversation = new Conversation();
  const { builder } = conversation;
  const mainDepth = models.reduce((least, { depth }) => Math.min(least, depth), Infinity);
  /** The span that last gave each part of a reply. */
  const givers = new Map<string, Span>();

  function addModel(node: Node, step: ModelStep): void {
    const isOwn = (entry: Entry): boolean =>
      !node.below.has(entry.key) && !isSameTime(givers.get(identify(entry)), node.span);
    const reply = (replies.get(node) ?? listEntries(step.output)).filter(isOwn);
    builder.note({ model: step.model });
    if (!node.wraps || reply.length > 0) conversation.addHistory(listEntries(step.input));
    // Some tracers give the whole conversation as the output.
    if (reply.some(({ role, part }) => role === "user" && part.type === "text"))
      conversation.addHistory(listEntries(step.output));
    else conversation.addReply(reply, Boolean(node.wraps || node.outlastsTool));
    if (!node.wraps) for (const entry of reply) givers.set(identify(entry), node.span);
  }

  const root =
    models.length === 0
      ? nodes.find(({ step, span }) => !step && hasMessages(readWhole(span)))
      : undefined;
  const whole = root && readWhole(root.span);
  if (whole) conversation.addHistory(listEntries(whole.input));
  for (const node of nodes) {
    const { step } = node;
    builder.within(node.depth > mainDepth ? node.tool : undefined, () => {
      if (step?.kind === "model") addModel(node, step);
      else if (step?.kind === "tool") conversation.addExecution(step.call);
      else for (const document of step?.documents ?? []) builder.retrieve(document);
    });
  }
  if (whole) conversation.addHistory(listEntries(whole.output));
  if (builder.lastMessage === -1) {
    if (nodes.some(({ step }) => step))
      refuse(
        "its spans hold no message. Have the tracer capture message content.",
        "trace-incomplete",
      );
    refuse("it has no span of a model or of a tool. Export the agent's trace.", NO_AGENT);
  }
  // With only the requests, the last reply and the calls' arguments would go unchecked.
  if (models[0] && [...replies.values()].every(({ length }) => length === 0))
    refuse(
      `${describeSpan(models[0].span)} has a request, and no model's span has a reply. ` +
        "Have the tracer capture replies, by the GenAI or OpenInference conventions.",
      "trace-incomplete",
    );
  offerTools(conversation, nodes);
  findHiddenCalls(builder.trace, { isPaired: false });
  refuseUnreadSpans(
    nodes.flatMap(({ span, step }) => (step ? [] : span)),
    builder.trace,
  );
  refuseUnfinished(spans, builder.trace);
  builder.note({ trace_id: traceId });
  return builder.finish();
}
