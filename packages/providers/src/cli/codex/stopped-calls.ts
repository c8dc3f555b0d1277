import type { TraceToolCall } from "@pickled/trace";
import { readSessionCalls } from "../session-file.ts";
import type { StreamRecord } from "../transcript.ts";

const identify = ({ command, name }: TraceToolCall): string => command ?? name;

/**
 * Codex's stream leaves out a command or a patch that its sandbox or its own rules stopped, though
 * a part of it may have run. Its session file, in `home`, has them.
 */
export function addStoppedCalls(record: StreamRecord, home: string): void {
  const saved = readSessionCalls("codex-rollout", home, /^sessions\/.*\.jsonl$/);
  if (!saved) record.callsMissing = true;
  const streamed = record.trace.tool_calls;
  const unmatched = new Map<string, TraceToolCall[]>();
  for (const call of streamed)
    unmatched.set(identify(call), [...(unmatched.get(identify(call)) ?? []), call]);
  let previous: TraceToolCall | undefined;
  for (const call of saved ?? []) {
    const same = unmatched.get(identify(call))?.shift();
    const { command, name, error } = call;
    if (same) previous = same;
    else if (error && (command !== undefined || name === "apply_patch")) {
      const at = previous ? streamed.indexOf(previous) + 1 : 0;
      const asShell = command !== undefined && { name: "shell", arguments: { command } };
      // With no exit code it was turned away, as a tool that the context does not grant is.
      previous = { ...call, ...asShell, denied: error.startsWith("exit code") ? undefined : true };
      streamed.splice(at, 0, previous);
    }
  }
}
