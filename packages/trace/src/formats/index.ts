import type { Format } from "../recording.ts";
import type { TraceFormat } from "../types.ts";
import { atif } from "./atif.ts";
import * as chat from "./chat.ts";
import { claudeCode } from "./claude-code.ts";
import { codexExec } from "./codex-exec.ts";
import { codexRollout } from "./codex-rollout.ts";
import { geminiSession, geminiStream } from "./gemini-cli.ts";
import { miniSweAgent } from "./mini-swe-agent.ts";
import { native } from "./native.ts";
import { opencode } from "./opencode.ts";
import { opentelemetry } from "./opentelemetry.ts";
import { receipt } from "./receipt.ts";
import { langfuse, langsmith, openaiAgentsSpans } from "./tracers.ts";

/** Every format. A recording is read by the first that matches it. */
export const FORMATS: Record<TraceFormat, Format> = {
  "claude-code": claudeCode,
  "codex-exec": codexExec,
  "codex-rollout": codexRollout,
  "gemini-stream": geminiStream,
  "gemini-session": geminiSession,
  opencode,
  atif,
  "pickled-receipt": receipt,
  langfuse,
  langsmith,
  "openai-agents-spans": openaiAgentsSpans,
  opentelemetry,
  "mini-swe-agent": miniSweAgent,
  langchain: chat.langchain,
  "vercel-ai": chat.vercelAi,
  "openai-agents": chat.openaiAgents,
  "gemini-messages": chat.geminiMessages,
  "anthropic-messages": chat.anthropicMessages,
  "openai-chat": chat.openaiChat,
  pickled: native,
};
