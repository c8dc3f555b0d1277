import { createContext, Script } from "node:vm";
import { getErrno } from "@pickled/system/internal";

export const TIME_LIMIT_SECONDS = 10;

const script = new Script("work()");
let context: object | undefined;

/**
 * Runs work whose cost a user's schema or rule decides, and says whether it ended in time. A clock
 * takes a thread, which work that is known to be bounded goes without.
 */
export function finishesInTime(work: () => void, isBounded = false): boolean {
  if (isBounded) {
    work();
    return true;
  }
  context ??= createContext();
  try {
    script.runInContext(Object.assign(context, { work }), { timeout: TIME_LIMIT_SECONDS * 1000 });
    return true;
  } catch (error) {
    if (getErrno(error) === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  }
}
