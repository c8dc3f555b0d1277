import { gateOf, type Receipt, renderReceipt } from "@pickled/receipts";
import type { RunStop } from "@pickled/runner";
import { Exit, worstExit } from "../exit-codes.ts";
import { note, print, useColor } from "../output.ts";

const EXIT_BY_OUTCOME: Record<string, number> = {
  failed: Exit.gateFailed,
  "not-measured": Exit.notMeasured,
};

/** The exit code of a receipt's gate and, where it has one, of its comparison with a baseline. */
export function exitCodeOf(receipt: Receipt): number {
  const outcomes = [gateOf(receipt).outcome, receipt.comparison?.outcome];
  return worstExit(outcomes.map((outcome) => EXIT_BY_OUTCOME[outcome ?? ""] ?? Exit.done));
}

export async function printReceipt(
  receipt: Receipt,
  { json, verbose }: { json?: boolean; verbose?: boolean },
): Promise<void> {
  print(
    await renderReceipt({
      receipt,
      format: json ? "json" : "terminal",
      verbose,
      color: useColor(),
    }),
  );
}

const shellWord = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Says why a run stopped, and gives the command that goes on with it. */
export function explainStop({ cause, message }: RunStop): void {
  const words = [
    "pickled",
    ...process.argv.slice(2).filter((word) => word !== "--resume"),
    "--resume",
  ];
  const advice = cause === "max-cost" ? "To go on, raise --max-cost in" : "To go on, run";
  note(`${message} Recorded answers are kept. ${advice}:\n  ${words.map(shellWord).join(" ")}`);
}
