import type { Format } from "../recording.ts";
import type { TraceFormat } from "../types.ts";
import { atif } from "./atif.ts";
import { anthropicMessages, openaiChat } from "./chat.ts";
import { claudeCode } from "./claude-code.ts";
import { codexExec } from "./codex-exec.ts";
import { codexRollout } from "./codex-rollout.ts";
import { native } from "./native.ts";

/** Every format. A recording is read by the first that matches it. */
export const FORMATS: Record<TraceFormat, Format> = {
  "claude-code": claudeCode,
  "codex-exec": codexExec,
  "codex-rollout": codexRollout,
  atif,
  "anthropic-messages": anthropicMessages,
  "openai-chat": openaiChat,
  pickled: native,
};
