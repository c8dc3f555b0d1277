import { defineCommand } from "../command.ts";
import { singleKindFlags } from "../run/flags.ts";

const { json, output, verbose, sign } = singleKindFlags;

export const mergeCommand = defineCommand({
  usage: "merge <files..>",
  summary: "Join the receipts of a run's shards, and apply its threshold",
  flags: (parser) =>
    parser
      .positional("files", {
        type: "string",
        array: true,
        demandOption: true,
        describe: "One receipt for each shard",
      })
      .options({ json, output, verbose, sign }),
  async run(args) {
    const { mergeReceipts, readReceipt } = await import("@pickled/receipts");
    const { prepareReceiptFile } = await import("@pickled/runner");
    const { conclude } = await import("../run/conclude.ts");
    const { Progress } = await import("../run/progress.ts");
    const { onEvent } = new Progress({ reportFollows: true });
    const save = await prepareReceiptFile({
      ...args,
      file: args.output,
      signingKey: args.sign,
      inputs: args.files,
      onEvent,
    });
    const receipts = await Promise.all(
      args.files.map(async (path) => ({ label: path, receipt: await readReceipt({ path }) })),
    );
    return conclude({ receipt: mergeReceipts({ receipts }) }, args, save);
  },
});
