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
    const { prepareReceiptFile, rescoreRun } = await import("@pickled/runner");
    const { conclude } = await import("../run/conclude.ts");
    const { Progress } = await import("../run/progress.ts");
    const { onEvent } = new Progress({ reportFollows: true });
    const options = { ...args, project: await openProject(args.path), onEvent };
    const save = await prepareReceiptFile({ ...options, file: args.output, inputs: [args.from] });
    return conclude({ receipt: await rescoreRun(options) }, args, save);
  },
});
