export { type Api, openApi } from "./open-api.ts";
export type { Deprecation, OpenApiOptions } from "./reader.ts";
