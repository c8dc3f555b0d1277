import { type ErrorOptions, NotMeasuredError } from "@pickled/system";
import type { Usage } from "./usage.ts";

/** What an `AgentError` is made from. */
export interface AgentErrorOptions extends ErrorOptions {
  /** What the failed trial had already spent. */
  usage?: Usage;
}

/**
 * A trial that could not be measured. `message` is CI-safe and names the fix; quoted text is in
 * `detail`.
 */
export class AgentError extends NotMeasuredError {
  readonly usage: Usage | undefined;

  constructor(options: AgentErrorOptions) {
    super(options);
    this.usage = options.usage;
  }
}
