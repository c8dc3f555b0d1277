import { NotMeasuredError } from "@pickled/system";
import { describeFileError, getErrno } from "@pickled/system/internal";

/** A fault of the fixture, set-up or verifier: a `broken` proof, or an errored attempt. */
export class BuildFault extends NotMeasuredError {
  constructor(message: string, detail?: string) {
    super({ code: "build-broken", message, detail });
  }
}

/** The error as a reason, if it is one that a user can act on. Any other is thrown again. */
export function explainFault(error: unknown): { reason: string; detail?: string } {
  if (error instanceof NotMeasuredError) return { reason: error.message, detail: error.detail };
  if (getErrno(error) === undefined || !(error instanceof Error && "syscall" in error)) throw error;
  const reason = `The workspace could not be copied or read: ${describeFileError(error)}. Check the fixture and TMPDIR.`;
  return { reason, detail: error.message };
}
