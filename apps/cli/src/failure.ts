import { InputError, PickledError } from "@pickled/system";
import { Exit } from "./exit-codes.ts";
import { renameOptions } from "./flags.ts";
import { note } from "./output.ts";

/** Prints one message for an error, and returns the exit code that it stands for. */
export function reportFailure(error: unknown): number {
  if (error instanceof PickledError) {
    note([renameOptions(error.message), error.detail].filter(Boolean).join("\n"));
    return error instanceof InputError ? Exit.badInput : Exit.notMeasured;
  }
  const wantsStack = process.env.PICKLED_DEBUG && error instanceof Error;
  note(`Pickled hit a fault of its own: ${wantsStack ? error.stack : String(error)}`);
  if (!wantsStack) note("Run it again with PICKLED_DEBUG=1 for a stack trace, and report that.");
  return Exit.notMeasured;
}
