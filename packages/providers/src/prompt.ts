import type { Product } from "@pickled/config";
import type { TaskKind } from "./defaults.ts";
import type { AgentContext } from "./types.ts";

/** All that an agent is told. `system` and `source` are the same for every task of a context, so they can be cached. */
export interface Prompt {
  system: string;
  source?: string;
  user: string;
}

export interface PromptOptions {
  product: Product;
  task: string;
  context: AgentContext;
  kind: TaskKind;
}

const ROLES = {
  question:
    "Answer a developer's question about it. Be specific, and say so where you do not know.",
  build:
    "Use it to reach a goal by editing the project in the current folder. Nobody can reply to you, so finish the " +
    "work alone. Do not change existing tests, test scripts or the test runner's configuration.",
};

function describeContext(context: AgentContext): string {
  if (context.mode === "memory")
    return "You are given no documentation: rely on what you already know.";
  if (context.mode === "inject")
    return "Rely on the reference material between the source tags below.";
  const pointer =
    "pointer" in context && context.pointer ? ` Its documentation is at ${context.pointer}` : "";
  return `Look it up first with your ${context.mode === "web" ? "web" : "MCP"} tools.${pointer}`;
}

export function buildPrompt({ product, task, context, kind }: PromptOptions): Prompt {
  // The label keeps a task that starts with a slash from being read as a command of an agent CLI.
  const label = kind === "question" ? "Question" : "Goal";
  // Anthropic's fetch tool opens only URLs that are in the conversation, and the system prompt is not part of that.
  const start =
    context.mode === "web" && context.pointer ? `\n\nDocumentation: ${context.pointer}` : "";
  return {
    system: `The product is ${product.name}: ${product.description}\n\n${ROLES[kind]} ${describeContext(context)}`,
    ...(context.mode === "inject" && { source: `<source>\n${context.source.text}\n</source>` }),
    user: `${label}: ${task}${start}`,
  };
}

/** The stable prefix as one text. */
export function instructionsOf({ system, source }: { system?: string; source?: string }): string {
  return [system, source].filter(Boolean).join("\n\n");
}
