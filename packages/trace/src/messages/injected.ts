import type { TraceBuilder } from "../builder.ts";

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
  "session_context",
];
const INJECTED_OPENING = new RegExp(`\\s*<(${INJECTED_TAGS.join("|")})>`, "y");
const INJECTED_WHOLE = new RegExp(
  "^\\s*(?:\\[Request interrupted by user|Caveat: The messages below were generated|" +
    "# AGENTS\\.md instructions|This session is being continued from a previous)",
);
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

/** Records a user's message, with what the agent CLI injected into it as a `system` message. */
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
