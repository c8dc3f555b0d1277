import { type Trace, toTrace } from "@pickled/harness";
import { formatBytes, InputError, quantify } from "@pickled/system/internal";

const MAX_BYTES = 4 * 2 ** 20;
const MAX_ITEMS = 10_000;

export const BUFFER_LIMIT = `${formatBytes(MAX_BYTES)} of JSON and ${quantify(MAX_ITEMS, "item")}`;

interface Placed {
  after_message?: number | null;
}

/** What one call adds. Its calls and documents come after `before`, and ahead of `after`. */
export interface Observation {
  before?: unknown;
  tool_calls?: Placed[];
  retrieved_documents?: Placed[];
  after?: unknown;
  tools?: unknown[];
  metadata?: Record<string, unknown>;
}

const emptyTrace = (): Trace => ({
  messages: [],
  tool_calls: [],
  retrieved_documents: [],
  metadata: {},
});
const measureJson = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
const unplaced = ({ after_message: _, ...item }: Placed): object => item;

/** Reads an observation by the rules of a trace file. */
function readObservation({
  before,
  after,
  tool_calls = [],
  retrieved_documents = [],
  ...rest
}: Observation): Trace {
  const messages = [before, after].filter((message) => message !== undefined);
  // A format is told by its messages, so a fragment that has none borrows one.
  const value = {
    ...rest,
    messages: messages.length > 0 ? messages : [{ role: "user", content: "" }],
    tool_calls: tool_calls.map(unplaced),
    retrieved_documents: retrieved_documents.map(unplaced),
  };
  const part = toTrace({ value, label: "Nothing was recorded" });
  return messages.length > 0 ? part : { ...part, messages: [] };
}

function place<Item>(
  items: Item[],
  given: Placed[] | undefined,
  now: number,
  last: number,
): Item[] {
  return items.map((item, index) => {
    const after_message = given?.[index]?.after_message ?? now;
    if (after_message >= -1 && after_message <= last) return { ...item, after_message };
    const message =
      `Nothing was recorded: after_message must be from -1 to ${last}. ` +
      "Leave it out, and it is filled in.";
    throw new InputError({ code: "trace-invalid", message });
  });
}

/**
 * The trace being recorded. An observation goes in whole or not at all, and nothing is dropped to
 * make room.
 */
export class TraceBuffer {
  #trace = emptyTrace();
  #itemBytes = 0;

  get trace(): Trace {
    return this.#trace;
  }

  get counts(): Record<"messages" | "tool_calls" | "retrieved_documents", number> {
    const { messages, tool_calls, retrieved_documents } = this.#trace;
    return {
      messages: messages.length,
      tool_calls: tool_calls.length,
      retrieved_documents: retrieved_documents.length,
    };
  }

  add(observation: Observation): void {
    const old = this.#trace;
    const part = readObservation(observation);
    const now = old.messages.length - (observation.before === undefined ? 1 : 0);
    const last = old.messages.length + part.messages.length - 1;
    const calls = place(part.tool_calls, observation.tool_calls, now, last);
    const documents = place(part.retrieved_documents, observation.retrieved_documents, now, last);
    const toolsByName = new Map(
      [...(old.tools ?? []), ...(part.tools ?? [])].map((tool) => [tool.name, tool]),
    );
    const next: Trace = {
      messages: [...old.messages, ...part.messages],
      tool_calls: [...old.tool_calls, ...calls],
      retrieved_documents: [...old.retrieved_documents, ...documents],
      ...((old.tools ?? part.tools) && { tools: [...toolsByName.values()] }),
      metadata: { ...old.metadata, ...part.metadata },
    };

    const itemBytes = this.#itemBytes + measureJson([...part.messages, ...calls, ...documents]);
    const items = next.messages.length + next.tool_calls.length + next.retrieved_documents.length;
    if (items > MAX_ITEMS || itemBytes + measureJson([next.tools, next.metadata]) > MAX_BYTES) {
      const message =
        `Nothing was recorded: the buffer's limit is ${BUFFER_LIMIT}. ` +
        "Grade it with pickled_run_harness, or clear it with pickled_reset.";
      throw new InputError({ code: "buffer-full", message });
    }
    this.#trace = next;
    this.#itemBytes = itemBytes;
  }

  clear(): void {
    this.#trace = emptyTrace();
    this.#itemBytes = 0;
  }
}
