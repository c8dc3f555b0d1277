import { didYouMean } from "@pickled/system/internal";
import type { TraceBuilder } from "./builder.ts";
import {
  asRecord,
  asString,
  describeKind,
  expectName,
  expectObject,
  expectString,
  isRecord,
  refuse,
} from "./json.ts";
import type { Role, TraceTool } from "./types.ts";

const ROLES = new Map<string, Role>([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["assistant", "assistant"],
  ["tool", "tool"],
  ["function", "tool"],
]);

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
    /^(input_|output_)?(text|image)$/.test(asString(asRecord(part).type) ?? "");
  return Array.isArray(content) && content.length > 0 && content.every(isPart)
    ? readText(content, "")
    : (content ?? "");
}

/** A tool as Pickled, OpenAI, Anthropic or MCP declares it, or its bare name. */
function readTool(value: unknown, where: string): TraceTool {
  if (typeof value === "string") return { name: expectName(value, where) };
  const outer = expectObject(value, where);
  const tool = asRecord(outer.function ?? outer.custom ?? outer);
  const hostedType = outer.type === "function" ? undefined : outer.type;
  const schema =
    tool.parameters ?? tool.input_schema ?? tool.inputSchema ?? tool.schema ?? undefined;
  return {
    name: expectName(tool.name ?? hostedType, `${where}.name`),
    ...(typeof tool.description === "string" && { description: tool.description }),
    ...(schema !== undefined && { parameters: expectObject(schema, `${where}.parameters`) }),
  };
}

export function declareTools(builder: TraceBuilder, value: unknown, where: string): void {
  if (value === undefined || value === null) return;
  if (!Array.isArray(value)) refuse(`${where} must be a list, but is ${describeKind(value)}.`);
  builder.trace.tools = value.map((tool, index) => readTool(tool, `${where}[${index}]`));
}

const INJECTED_TAGS = [
  "system-reminder",
  "local-command-[a-z]+",
  "command-(?:name|message|args)",
  "bash-(?:input|stdout|stderr)",
  "ide_[a-z_]+",
  "[a-z-]+-hook",
  "task-notification",
  "environment_context",
  "user_(?:instructions|action|shell_command)",
  "turn_aborted",
  "subagent_notification",
  "skill",
];
const INJECTED_OPENING = new RegExp(`\\s*<(${INJECTED_TAGS.join("|")})>`, "y");
const INJECTED_WHOLE =
  /^\s*(?:\[Request interrupted by user|Caveat: The messages below were generated|# AGENTS\.md instructions|This session is being continued from a previous)/;
const IDE_REQUEST = "## My request for Codex:";

/** Where the context that a client put in front of the user's words ends. */
function injectedLength(text: string): number {
  if (INJECTED_WHOLE.test(text)) return text.length;
  if (text.startsWith("# Context from my IDE setup") && text.includes(IDE_REQUEST)) {
    return text.indexOf(IDE_REQUEST) + IDE_REQUEST.length;
  }
  let end = 0;
  for (;;) {
    INJECTED_OPENING.lastIndex = end;
    const closing = `</${INJECTED_OPENING.exec(text)?.[1] ?? ""}>`;
    const closedAt = closing === "</>" ? -1 : text.indexOf(closing, end);
    if (closedAt === -1) return end;
    end = closedAt + closing.length;
  }
}

/** Records a user message of an agent CLI, with whatever the CLI injected into it as a `system` message. */
export function sayAsUser(builder: TraceBuilder, parts: string[]): void {
  const injected: string[] = [];
  const typed: string[] = [];
  for (const part of parts) {
    let end = injectedLength(part);
    const reminderAt = part.trimEnd().endsWith("</system-reminder>")
      ? part.indexOf("<system-reminder>", end)
      : -1;
    const tail = reminderAt === -1 ? part.length : reminderAt;
    end = Math.min(end, tail);
    injected.push(part.slice(0, end), part.slice(tail));
    typed.push(end === 0 && tail === part.length ? part : part.slice(end, tail).trim());
  }
  builder.say("system", injected.filter(Boolean).join("\n\n"));
  builder.say("user", typed.filter(Boolean).join("\n\n"));
}
