export { type LoadOptions, loadProject } from "./load/load-project.ts";
export { type ReadSourceOptions, readSource } from "./sources/read-source.ts";
export type * from "./types.ts";
