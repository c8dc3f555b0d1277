export { AgentError, type AgentErrorOptions } from "./agent-error.ts";
export { type Agents, type AgentsOptions, createAgents } from "./agents.ts";
export type * from "./types.ts";
