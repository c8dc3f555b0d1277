import { setMaxListeners } from "node:events";

const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

/** `npx` and `pnpm` pass on a Ctrl-C that the terminal has already sent, so one key press can arrive twice. */
const ECHO_MS = 500;

export interface Interrupt {
  signal: AbortSignal;
  /** The code to exit with, once a signal has arrived. */
  exitCode: () => number | undefined;
}

/** The first signal asks the command to wind down; a second one exits at once. */
export function watchInterrupts(): Interrupt {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  let first: { code: number; at: number } | undefined;
  for (const [name, code] of Object.entries(EXIT_CODES)) {
    process.on(name, () => {
      if (first && Date.now() - first.at > ECHO_MS) process.exit(first.code);
      first ??= { code, at: Date.now() };
      controller.abort();
    });
  }
  return { signal: controller.signal, exitCode: () => first?.code };
}
