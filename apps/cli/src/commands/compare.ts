import { defineCommand } from "../command.ts";
import { EXIT_BY_OUTCOME } from "../exit-codes.ts";
import { choiceFlag, chosenFormat, jsonFlag, outputFlag } from "../flags.ts";
import { deliver, useColor } from "../output.ts";

export const compareCommand = defineCommand({
  usage: "compare <old> <new>",
  summary: "Compare two receipts, and fail on a drop that chance does not explain",
  flags: (parser) =>
    parser
      .positional("old", { type: "string", demandOption: true, describe: "The baseline's receipt" })
      .positional("new", { type: "string", demandOption: true, describe: "The receipt to judge" })
      .option("fail-on-drop", {
        type: "boolean",
        describe: "Fail on any worse cell, even where chance explains it",
      })
      .option(
        "format",
        choiceFlag("format", "The output's format", ["terminal", "markdown", "json"]),
      )
      .option("json", jsonFlag)
      .option("output", outputFlag),
  async run(args) {
    const format = chosenFormat(args);
    const { compareReceipts, readReceipt, renderComparison } = await import("@pickled/receipts");
    const baseline = await readReceipt({ path: args.old });
    const current = await readReceipt({ path: args.new });
    const comparison = compareReceipts({ baseline, current, failOnDrop: args.failOnDrop });
    const color = args.output === undefined && useColor();
    await deliver(renderComparison({ comparison, format, color }), args.output, [
      args.old,
      args.new,
    ]);
    return EXIT_BY_OUTCOME[comparison.outcome];
  },
});
