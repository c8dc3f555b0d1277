export { type Api, openApi } from "./open-api.ts";
export type { OpenApiOptions } from "./reader.ts";
