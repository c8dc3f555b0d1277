export * from "./cli.ts";
export * from "./project.ts";
