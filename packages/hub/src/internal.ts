export { HubClient } from "./client/hub-client.ts";
export { describeSettings, findKey, hubUrl, saveKey } from "./client/settings.ts";
export { type FileOutcome, gradeFiles } from "./files/grade-files.ts";
export { renderOutcomes } from "./files/render-outcomes.ts";
export { saveAttestations, signRun } from "./files/save-evidence.ts";
export { renderApiKeys, renderSettings } from "./render.ts";
export { isRecord, parseRecord, readIfPresent } from "./stored.ts";
