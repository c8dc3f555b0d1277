import { countOf } from "@pickled/system/internal";
import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { badFlag, jsonFlag, projectPath, wholeNumberFlag } from "../flags.ts";
import { note, print, toJson } from "../output.ts";
import { projectFolder } from "../project.ts";
import { renderRunList } from "../render/run-list.ts";

const DEFAULT_KEEP = 10;

export const runsCommand = defineCommand({
  usage: "runs [path]",
  summary: "List the recorded runs, newest first, or prune them",
  flags: (parser) =>
    parser.positional("path", projectPath).options({
      prune: { type: "boolean", describe: "Delete all but the newest runs, with their answers" },
      keep: wholeNumberFlag("keep", `How many runs --prune keeps (default: ${DEFAULT_KEEP})`, 0),
      json: jsonFlag,
    }),
  async run(args) {
    if (args.keep !== undefined && !args.prune) throw badFlag("--keep needs --prune.");
    const { listRuns, pruneRuns } = await import("@pickled/runner/internal");
    const folder = await projectFolder(args.path);
    const pruned = args.prune ? await pruneRuns(folder, args.keep ?? DEFAULT_KEEP) : undefined;
    if (pruned) note(`Pruned ${countOf(pruned.length, "run")}.`);
    const runs = await listRuns(folder);
    print(args.json ? toJson({ runs, pruned }) : renderRunList(runs));
    return Exit.done;
  },
});
