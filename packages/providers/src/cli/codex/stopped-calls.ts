import type { TraceToolCall } from "@pickled/trace";
import { Queues } from "@pickled/trace/internal";
import { readSessionCalls } from "../session-file.ts";
import type { StreamRecord } from "../transcript.ts";

const identify = ({ command, name }: TraceToolCall): string => command ?? name;
const mayBeStopped = ({ command, name }: TraceToolCall): boolean =>
  command !== undefined || name === "apply_patch";

/**
 * Codex's stream leaves out a command or a patch that its sandbox or its own rules stopped, though
 * a part of it may have run. Its session file, in `home`, has them.
 */
export function addStoppedCalls(record: StreamRecord, home: string): void {
  const saved = readSessionCalls("codex-rollout", home, /^sessions\/.*\.jsonl$/);
  if (!saved) record.callsMissing = true;
  const streamed = record.trace.tool_calls;
  const unmatched = new Queues<number>();
  for (const [index, call] of streamed.entries()) unmatched.add(identify(call), index);
  // Each stopped call goes in the gap after the streamed call that it followed.
  const gaps: TraceToolCall[][] = [[], ...streamed.map((call) => [call])];
  let gap = 0;
  // A script may hide a call's error. The count shows that it is no streamed call, spelled otherwise.
  const hasMore = (saved ?? []).filter(mayBeStopped).length > streamed.filter(mayBeStopped).length;
  for (const call of saved ?? []) {
    const same = unmatched.take(identify(call));
    const { command, error } = call;
    if (same !== undefined) gap = same + 1;
    else if (mayBeStopped(call) && (error || hasMore)) {
      const asShell = command !== undefined && { name: "shell", arguments: { command } };
      // No field marks a refusal, so a call with no exit code is taken as turned away.
      const denied = !error || error.startsWith("exit code") ? undefined : true;
      gaps[gap]?.push({ ...call, ...asShell, denied });
    }
  }
  record.trace.tool_calls = gaps.flat();
}
