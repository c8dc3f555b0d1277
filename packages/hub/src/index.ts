export { openGrader } from "./open-grader.ts";
export { type ApiKey, createApiKey, listApiKeys, revokeApiKey } from "./server/api-keys.ts";
export type { HubLimits } from "./server/limits.ts";
export { type HubOptions, type RunningHub, startHub } from "./server/start-hub.ts";
