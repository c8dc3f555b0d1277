export { commandEnvironment } from "./isolation/environment.ts";
