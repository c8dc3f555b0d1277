import { setMaxListeners } from "node:events";
import type { CommandContext } from "./command.ts";

const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

/** `npx` and `pnpm` pass on the terminal's Ctrl-C, so one key press can arrive twice. */
const ECHO_MS = 500;

export interface Interrupt extends CommandContext {
  /** The code to exit with, once a signal has arrived. */
  exitCode: () => number | undefined;
}

/** The first signal asks the command to wind down; a second one exits at once. */
export function watchInterrupts(): Interrupt {
  const [stop, drop] = [new AbortController(), new AbortController()];
  setMaxListeners(0, stop.signal, drop.signal);
  let first: { code: number; at: number } | undefined;
  for (const [name, code] of Object.entries(EXIT_CODES)) {
    process.on(name, () => {
      // A CI system follows its SIGINT with a SIGTERM, which must still leave a receipt.
      const endsWait = name !== "SIGINT" && !drop.signal.aborted;
      if (first && !endsWait && Date.now() - first.at > ECHO_MS) process.exit(first.code);
      first ??= { code, at: Date.now() };
      if (name !== "SIGINT") drop.abort();
      stop.abort();
    });
  }
  return { signal: stop.signal, dropSignal: drop.signal, exitCode: () => first?.code };
}
