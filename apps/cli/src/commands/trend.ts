import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { choiceFlag, chosenFormat, jsonFlag, numberFlag, outputFlag } from "../flags.ts";
import { deliver, useColor } from "../output.ts";

export const trendCommand = defineCommand({
  usage: "trend [paths..]",
  summary: "Show scores and cost over time, what changed, and the tasks that flip",
  flags: (parser) =>
    parser
      .positional("paths", {
        type: "string",
        array: true,
        describe: "Receipts, folders of them, or a project (default: this folder's journal)",
      })
      .options({
        last: numberFlag("last", "Only the newest runs (default: 50 from a journal, else all)"),
        format: choiceFlag("format", "The output's format", [
          "terminal",
          "markdown",
          "json",
          "html",
        ]),
        json: jsonFlag,
        output: outputFlag,
      }),
  async run(args) {
    const format = chosenFormat(args);
    const [{ readTrend }, { renderTrend }] = await Promise.all([
      import("@pickled/runner"),
      import("@pickled/receipts"),
    ]);
    const trend = await readTrend({ paths: args.paths, last: args.last, output: args.output });
    const color = args.output === undefined && useColor();
    await deliver(await renderTrend({ trend, format, color }), args.output);
    return Exit.done;
  },
});
