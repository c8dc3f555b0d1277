import { isAbsolute, relative, resolve } from "node:path";
import { isRecord } from "@pickled/system/internal";
import type { TraceToolCall } from "@pickled/trace";
import { type ToolServer, textResult } from "../../mcp/tool-server.ts";

export const PERMISSION_TOOL = "mcp__pickled-permissions__decide";

/** The path that a file tool's input names, relative to the workspace, unless it is outside it. */
function pathInWorkspace(workspace: string, input: unknown): string | undefined {
  const named = isRecord(input)
    ? (input.file_path ?? input.notebook_path ?? input.path)
    : undefined;
  if (typeof named !== "string") return undefined;
  const path = relative(workspace, resolve(workspace, named));
  return path === ".." || path.startsWith("../") || isAbsolute(path) ? undefined : path;
}

export function findDeniedWrite(workspace: string, call: TraceToolCall): string | undefined {
  const isWrite = ["Write", "Edit", "NotebookEdit"].includes(call.name);
  return call.denied && isWrite ? pathInWorkspace(workspace, call.arguments) : undefined;
}

/**
 * Answers the prompts that a person would. Claude Code asks before it writes files such as
 * `.claude.json`, whatever its flags allow, and with nobody to ask it would fail a build whose goal
 * is to write one.
 */
export function permissionServer(workspace: string): ToolServer {
  return {
    name: "pickled-permissions",
    tools: [{ name: "decide", inputSchema: { type: "object" } }],
    call: async (_name, { tool_name: tool, input }) => {
      const isAllowed = tool === "Bash" || pathInWorkspace(workspace, input) !== undefined;
      const decision = isAllowed
        ? { behavior: "allow", updatedInput: input }
        : { behavior: "deny", message: "Work only inside the current folder." };
      return textResult(JSON.stringify(decision));
    },
    close: async () => undefined,
  };
}
