const SHORT_COMMAND_MS = 2000;

/** On a large machine V8 lets garbage reach four times the live heap. A long run is held to about twice. */
export function limitHeapGrowth(): void {
  if (process.versions.bun) return;
  const limit = (): void =>
    process.getBuiltinModule("node:v8").setFlagsFromString("--heap-growing-percent=100");
  setTimeout(limit, SHORT_COMMAND_MS).unref();
}
