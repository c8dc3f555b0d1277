export { type Chat, type ChatOptions, createChat } from "./api/chat.ts";
export type { ChatMessage, ChatReply, ChatTool, ChatToolCall, ChatTurn } from "./api/types.ts";
export { describeCredential } from "./credential.ts";
export { cachesPrompts, defaultMaxTokens } from "./defaults.ts";
export { modes } from "./modes/index.ts";
export { costOf, estimateTokens, findContextWindow, findPrice } from "./price.ts";
export { type AgentCheck, checkAgent, listMcpTools } from "./probes.ts";
export { findAgentFiles } from "./project/fixture-files.ts";
export { buildPrompt, type Prompt } from "./prompt.ts";
