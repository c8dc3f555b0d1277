export { type Installation, type InstallOptions, installServer } from "./install/install.ts";
export type { McpClient, McpScope } from "./install/registration.ts";
export { createServer, type ServerOptions, serveStdio } from "./server.ts";
