import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { print } from "../output.ts";
import { version } from "../version.ts";

export const versionCommand = defineCommand({
  usage: "version",
  summary: "Print Pickled's version",
  flags: (parser) => parser,
  async run() {
    print(version);
    return Exit.done;
  },
});
