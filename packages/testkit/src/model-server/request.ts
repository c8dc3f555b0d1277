import type { IncomingMessage } from "node:http";
import type { Json, ModelRequest, Protocol, ToolResult } from "./types.ts";

const ENDPOINTS: [string, Protocol][] = [
  ["/messages", "anthropic"],
  ["/responses", "responses"],
  ["/chat/completions", "chat"],
  [":streamGenerateContent", "gemini"],
  [":generateContent", "gemini"],
  ["/alpha/search", "search"],
];

export function findProtocol(url: string): Protocol | undefined {
  const [path = ""] = url.split("?");
  return ENDPOINTS.find(([ending]) => path.endsWith(ending))?.[1];
}

export function joinText(content: Json): string {
  if (typeof content === "string") return content;
  if (Array.isArray(content)) return content.map(joinText).filter(Boolean).join("\n");
  if (content?.functionResponse) return joinText(content.functionResponse.response);
  const { text, parts, output, error } = content ?? {};
  return content ? joinText(text ?? content.content ?? parts ?? output ?? error) : "";
}

function listItems(body: Json): Json[] {
  return [body.messages ?? body.input ?? body.contents ?? []].flat();
}

function toolNames(tool: Json): string[] {
  if (tool.functionDeclarations) return tool.functionDeclarations.flatMap(toolNames);
  if (tool.type === "namespace")
    return tool.tools.flatMap(toolNames).map((name: string) => `${tool.name}.${name}`);
  return [tool.name ?? tool.function?.name ?? tool.type];
}

function listToolResults(item: Json): ToolResult[] {
  if (item.role === "tool")
    return [{ id: item.tool_call_id, text: joinText(item), isError: false }];
  if (item.type?.endsWith("_call_output"))
    return [{ id: item.call_id, text: joinText(item), isError: false }];
  if (item.type === "tool_result")
    return [{ id: item.tool_use_id, text: joinText(item), isError: !!item.is_error }];
  if (item.functionResponse)
    return [{ id: item.functionResponse.id, text: joinText(item), isError: false }];
  const parts = item.content ?? item.parts;
  return Array.isArray(parts) ? parts.flatMap(listToolResults) : [];
}

export function viewRequest(
  message: IncomingMessage,
  protocol: Protocol,
  raw: string,
  index: number,
): ModelRequest {
  const body: Json = JSON.parse(raw);
  const { headers } = message;
  return {
    index,
    receivedAt: Date.now(),
    protocol,
    path: message.url ?? "",
    headers,
    key:
      ((headers["x-api-key"] ?? headers["x-goog-api-key"]) as string | undefined) ??
      headers.authorization?.replace(/^Bearer /, ""),
    raw,
    body,
    model: body.model ?? /models\/([^:]+):/.exec(message.url ?? "")?.[1],
    get text(): string {
      return joinText([body.system, body.systemInstruction, body.instructions, ...listItems(body)]);
    },
    get tools(): string[] {
      const added = listItems(body).flatMap((item) =>
        item.type === "additional_tools" ? item.tools : [],
      );
      return [...(body.tools ?? []), ...added].flatMap(toolNames);
    },
    get toolResults(): ToolResult[] {
      return listItems(body).flatMap(listToolResults);
    },
  };
}
