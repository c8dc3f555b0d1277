export { openGrader, openHub } from "./open-grader.ts";
export { type ApiKey, createApiKey, listApiKeys, revokeApiKey } from "./server/api-keys.ts";
export type { HubLimits } from "./server/limits.ts";
export { type HubOptions, type RunningHub, startHub } from "./server/start-hub.ts";
export type { ListedRun, RunList } from "./stored.ts";
