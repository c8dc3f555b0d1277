import type { Project } from "@pickled/config";
import { createRedactor } from "@pickled/system/internal";
import type { RunEvent } from "./types.ts";

export type Redactor = ReturnType<typeof createRedactor>;

export type Emit = (event: RunEvent) => void;

export const createProjectRedactor = (project: Project): Redactor =>
  createRedactor(project.secrets);

/** Scrubs each message on its way out. A trial's result was scrubbed when it was made. */
export function createSafeEmitter(redactor: Redactor, onEvent: Emit | undefined): Emit {
  return (event) => onEvent?.(event.type === "trial" ? event : redactor.value(event));
}
