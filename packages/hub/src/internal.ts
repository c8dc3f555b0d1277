export { HubClient } from "./client/hub-client.ts";
export { describeSettings, findKey, hubUrl, saveKey } from "./client/settings.ts";
export { renderApiKeys, renderRuns, renderSettings } from "./render.ts";
export { parseRecord, readIfPresent } from "./stored.ts";
