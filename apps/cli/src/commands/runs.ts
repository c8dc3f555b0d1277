import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { badFlag, jsonFlag, numberFlag, projectPath } from "../flags.ts";
import { note, print, toJson } from "../output.ts";

export const runsCommand = defineCommand({
  usage: "runs [path]",
  summary: "List the recorded runs, newest first, or prune them",
  flags: (parser) =>
    parser.positional("path", projectPath).options({
      prune: { type: "boolean", describe: "Delete all but the newest runs, with their answers" },
      keep: numberFlag("keep", "How many runs --prune keeps (default: 10)"),
      json: jsonFlag,
    }),
  async run(args) {
    if (args.keep !== undefined && !args.prune) throw badFlag("--keep needs --prune.");
    const { listRuns, pruneRuns, renderRunList } = await import("@pickled/runner");
    const pruned = args.prune ? await pruneRuns(args) : undefined;
    if (pruned) note(`Pruned ${pruned.length} ${pruned.length === 1 ? "run" : "runs"}.`);
    const runs = await listRuns(args);
    print(args.json ? toJson({ runs, pruned }) : renderRunList({ runs }));
    return Exit.done;
  },
});
