export * from "./agent-error.ts";
export type * from "./types.ts";
