import { decideOutcome, renderReceipt } from "@pickled/receipts";
import type { RunResult, RunStop, SaveReceipt } from "@pickled/runner";
import { EXIT_BY_OUTCOME } from "../exit-codes.ts";
import { renameOptions } from "../flags.ts";
import { note, print, useColor } from "../output.ts";

const quoteWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Says why a run stopped, and gives the command that goes on with it. */
export function explainStop({ cause, message }: RunStop): void {
  const words = process.argv.slice(2).filter((word) => word !== "--resume");
  const command = ["pickled", ...words, "--resume"].map(quoteWord).join(" ");
  const advice = cause === "max-cost" ? "To go on, raise --max-cost in" : "To go on, run";
  note(`${renameOptions(message)} Recorded answers are kept. ${advice}:\n  ${command}`);
}

/** Prints first, so that a failed write still shows the result. Returns the exit code. */
export async function conclude(
  { receipt, stop }: RunResult,
  { json, verbose }: { json?: boolean; verbose?: boolean },
  save?: SaveReceipt,
): Promise<number> {
  const format = json ? "json" : "terminal";
  print(await renderReceipt({ receipt, format, verbose, color: useColor() }));
  if (stop) explainStop(stop);
  await save?.(receipt);
  return EXIT_BY_OUTCOME[decideOutcome(receipt)];
}
