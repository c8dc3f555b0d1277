import { readFileSync } from "node:fs";
import { join } from "node:path";
import { walkFiles } from "@pickled/system/internal";
import type { Trace, TraceToolCall } from "@pickled/trace";
import { readLive } from "@pickled/trace/internal";

const identify = ({ command, name }: TraceToolCall): string => command ?? name;

function readSavedCalls(home: string): TraceToolCall[] {
  try {
    const saved = walkFiles({ root: home }).find((path) => /^sessions\/.*\.jsonl$/.test(path));
    const text = saved ? readFileSync(join(home, saved), "utf8") : "";
    return readLive("codex-rollout", text).trace.tool_calls;
  } catch {
    // A build's agent can spoil the file, which must not cost its paid work.
    return [];
  }
}

/**
 * Codex's stream leaves out a command or a patch that its sandbox or its own rules stopped, though
 * a part of it may have run. Its session file, in `home`, has them.
 */
export function addStoppedCalls({ tool_calls: streamed }: Trace, home: string): void {
  const unmatched = new Set(streamed);
  let next = 0;
  for (const call of readSavedCalls(home)) {
    const same = [...unmatched].find((one) => identify(one) === identify(call));
    const { command, name, error } = call;
    if (same) {
      unmatched.delete(same);
      next = streamed.indexOf(same) + 1;
    } else if (error && (command !== undefined || name === "apply_patch")) {
      const asShell = command !== undefined && { name: "shell", arguments: { command } };
      // With no exit code it was turned away, as a tool that the context does not grant is.
      const denied = error.startsWith("exit code") ? undefined : true;
      streamed.splice(next++, 0, { ...call, ...asShell, denied });
    }
  }
}
