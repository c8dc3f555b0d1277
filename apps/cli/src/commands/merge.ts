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
    const { exitCodeOf, printReceipt } = await import("../run/conclude.ts");
    const { receiptWriter } = await import("../run/receipt-file.ts");

    const write = await receiptWriter({
      file: args.output,
      verbose: args.verbose,
      sign: args.sign,
    });
    const receipts = await Promise.all(
      args.files.map(async (path) => ({ label: path, receipt: await readReceipt({ path }) })),
    );
    const receipt = mergeReceipts({ receipts });
    await printReceipt(receipt, args);
    await write(receipt);
    return exitCodeOf(receipt);
  },
});
