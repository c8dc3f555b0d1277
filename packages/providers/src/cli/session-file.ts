import { readFileSync } from "node:fs";
import { join } from "node:path";
import { walkFiles } from "@pickled/system/internal";
import type { TraceFormat, TraceToolCall } from "@pickled/trace";
import { readLive } from "@pickled/trace/internal";

/** The calls in the file that a CLI keeps of its session, or nothing if that cannot be read. */
export function readSessionCalls(
  format: TraceFormat,
  root: string,
  name: RegExp,
): TraceToolCall[] | undefined {
  try {
    const path = walkFiles({ root }).find((one) => name.test(one));
    const { events, trace } = readLive(format, path ? readFileSync(join(root, path), "utf8") : "");
    return events.length > 0 ? trace.tool_calls : undefined;
  } catch {
    // A build's agent can spoil the file, which must not cost its paid work.
    return undefined;
  }
}
