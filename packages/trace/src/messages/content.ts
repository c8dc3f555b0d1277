import { didYouMean } from "@pickled/system/internal";
import type { TraceBuilder } from "../builder.ts";
import {
  asRecord,
  asString,
  describeKind,
  expectName,
  expectObject,
  expectString,
  isRecord,
  refuse,
} from "../json.ts";
import type { Role, TraceTool } from "../types.ts";

const ROLES = new Map<string, Role>([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["human", "user"],
  ["ai", "assistant"],
  ["model", "assistant"],
  ["assistant", "assistant"],
  ["tool", "tool"],
  ["function", "tool"],
]);

export function isRole(value: unknown): boolean {
  return ROLES.has(asString(value)?.trim().toLowerCase() ?? "");
}

export function readRole(value: unknown, where: string): Role {
  const name = expectString(value, where).trim().toLowerCase();
  const hint = didYouMean(name, ROLES.keys());
  return ROLES.get(name) ?? refuse(`${where} must be system, user, assistant or tool.${hint}`);
}

/** The text of a string or of a list of parts. Images and other media have none. */
export function readText(content: unknown, where: string): string {
  if (content === undefined || content === null) return "";
  if (typeof content === "string") return content;
  if (!Array.isArray(content))
    refuse(`${where} must be a string or a list of parts, but is ${describeKind(content)}.`);
  return content
    .flatMap((part) => asString(isRecord(part) ? (part.text ?? part.refusal) : part) ?? [])
    .join("\n\n");
}

/** A tool's result: the text of content parts, or any other value as it is. */
export function readResult(content: unknown): unknown {
  const isPart = (part: unknown): boolean =>
    /^(input_|output_)?(text|image)$/.test(
      asString(asRecord(part).type ?? asRecord(part).block_type) ?? "",
    ) || Object.keys(asRecord(part)).join() === "text";
  const isParts = Array.isArray(content) && content.length > 0 && content.every(isPart);
  return isParts ? readText(content, "") : (content ?? "");
}

/** A tool as Pickled, OpenAI, Anthropic or MCP declares it, or its bare name. */
function readTool(value: unknown, where: string): TraceTool {
  if (typeof value === "string") return { name: expectName(value, where) };
  const outer = expectObject(value, where);
  const tool = asRecord(outer.function ?? outer.custom ?? outer.toolSpec ?? outer);
  const keys = Object.keys(outer);
  // Gemini names a hosted tool by its one key.
  const soleKey = keys.length === 1 && isRecord(outer[keys[0] as string]) ? keys[0] : undefined;
  const hostedType = outer.type === "function" ? undefined : (outer.type ?? soleKey);
  const schema =
    tool.parameters ??
    tool.parametersJsonSchema ??
    tool.input_schema ??
    asRecord(tool.inputSchema).json ??
    tool.inputSchema ??
    tool.schema ??
    undefined;
  return {
    name: expectName(tool.name ?? tool.tool_name ?? hostedType, `${where}.name`),
    ...(typeof tool.description === "string" && { description: tool.description }),
    ...(schema !== undefined && { parameters: expectObject(schema, `${where}.parameters`) }),
  };
}

export function declareTools(builder: TraceBuilder, value: unknown, where: string): void {
  if (value === undefined || value === null) return;
  if (!Array.isArray(value)) refuse(`${where} must be a list, but is ${describeKind(value)}.`);
  const listed = value.flatMap((tool) => {
    const { functionDeclarations, function_declarations: spelt } = asRecord(tool);
    return functionDeclarations ?? spelt ?? [tool];
  });
  builder.trace.tools = listed.map((tool, index) => readTool(tool, `${where}[${index}]`));
}
