import { statSync } from "node:fs";

const SHORT_COMMAND_MS = 2000;
const LARGE_CONFIG_BYTES = 256 * 2 ** 10;

function setLimits(): void {
  if (process.versions.bun) return;
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--heap-growing-percent=50");
  // From Node 24 young objects may take 128 MiB. Before it, this would only cost time.
  if (Number.parseInt(process.versions.node, 10) >= 24) {
    setFlagsFromString("--semi-space-growth-factor=1");
  }
}

/**
 * On a large machine V8 lets garbage reach four times the live heap. A long run is held to less.
 * A short one is left alone, as a changed flag voids saved bytecode.
 */
export function limitHeapGrowth(): void {
  setTimeout(setLimits, SHORT_COMMAND_MS).unref();
}

/** Reading a large suite grows the heap before that timer can fire. */
export function limitHeapFor(configFile: string | undefined): void {
  if (configFile && statSync(configFile).size > LARGE_CONFIG_BYTES) setLimits();
}
