import { defineCommand } from "../command.ts";
import { projectPath, textFlag } from "../flags.ts";
import { openProject } from "../project.ts";
import { singleKindFlags } from "../run/flags.ts";

const { threshold, json, output, verbose } = singleKindFlags;

export const rescoreCommand = defineCommand({
  usage: "rescore [path]",
  summary: "Score recorded answers against today's facts, with no model call",
  flags: (parser) =>
    parser.positional("path", projectPath).options({
      from: textFlag(
        "from",
        "A run's id or a verbose receipt (default: the last run that has answers)",
      ),
      threshold,
      json,
      output,
      verbose,
    }),
  async run(args) {
    const { holdsAnswers, rescoreReceipt } = await import("@pickled/runner/internal");
    const { findReceipt } = await import("../run/find-receipt.ts");
    const { exitCodeOf, printReceipt } = await import("../run/conclude.ts");
    const { receiptWriter } = await import("../run/receipt-file.ts");
    const { Progress } = await import("../run/progress.ts");

    const project = await openProject(args.path);
    const write = await receiptWriter({ file: args.output, verbose: args.verbose });
    const from = args.from ?? "latest";
    const before = await findReceipt(from, project.file, holdsAnswers);
    const label = from === "latest" || from === before.runId ? `run ${before.runId}` : from;
    const { onEvent } = new Progress({ reportFollows: true });
    const receipt = rescoreReceipt({
      project,
      receipt: before,
      label,
      threshold: args.threshold,
      onEvent,
    });
    await printReceipt(receipt, args);
    await write(receipt);
    return exitCodeOf(receipt);
  },
});
