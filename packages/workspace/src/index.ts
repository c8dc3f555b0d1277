export { fingerprintBuild, productFingerprint } from "./fingerprint.ts";
export { resolveSandbox } from "./isolation/sandbox.ts";
export { sweepWorkspaces } from "./isolation/slots.ts";
export { prepareBuild } from "./prepare-build.ts";
export type * from "./types.ts";
