import type { Json, ModelRequest, ScriptedCall } from "./types.ts";

const isOpencode = ({ headers }: ModelRequest): boolean =>
  /opencode/.test(headers["user-agent"] ?? "");

/** Most Codex models reach their tools by writing JavaScript for one `exec` tool. */
function throughExec(request: ModelRequest, tool: string, input: Json): ScriptedCall | undefined {
  if (!request.tools.some((name) => /(^|\.)exec$/.test(name))) return undefined;
  return { name: "exec", input: `text(await tools.${tool}(${JSON.stringify(input)}))` };
}

/** A call that runs a shell line, in the form that the CLI behind this request understands. */
export function shellCall(request: ModelRequest, command: string): ScriptedCall {
  if (request.protocol === "gemini") return { name: "run_shell_command", arguments: { command } };
  if (isOpencode(request)) return { name: "bash", arguments: { command, description: "Run it" } };
  if (request.protocol === "anthropic") return { name: "Bash", arguments: { command } };
  const input = { cmd: command };
  return throughExec(request, "exec_command", input) ?? { name: "exec_command", arguments: input };
}

/** A call that writes a new file with the CLI's own file tool. */
export function writeCall(request: ModelRequest, path: string, content: string): ScriptedCall {
  if (request.protocol === "gemini")
    return { name: "write_file", arguments: { file_path: path, content } };
  if (isOpencode(request)) return { name: "write", arguments: { filePath: path, content } };
  if (request.protocol === "anthropic")
    return { name: "Write", arguments: { file_path: path, content } };
  const lines = content.replace(/\n$/, "").replace(/^/gm, "+");
  const patch = `*** Begin Patch\n*** Add File: ${path}\n${lines}\n*** End Patch\n`;
  return throughExec(request, "apply_patch", patch) ?? { name: "apply_patch", input: patch };
}

/** A call to an MCP server's tool, for any CLI or API provider. */
export function mcpCall(
  request: ModelRequest,
  server: string,
  tool: string,
  input: Json,
): ScriptedCall {
  const name = `mcp__${server}__${tool}`;
  const spellings = [name, `mcp_${server}_${tool}`, `${server}_${tool}`];
  const offered = spellings.find((one) => request.tools.includes(one));
  if (offered) return { name: offered, arguments: input };
  return (
    throughExec(request, name, input) ?? {
      name: tool,
      namespace: `mcp__${server}`,
      arguments: input,
    }
  );
}
