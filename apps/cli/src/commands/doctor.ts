import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { jsonFlag, projectPath } from "../flags.ts";
import { print, toJson, useColor } from "../output.ts";
import { openProject } from "../project.ts";

export const doctorCommand = defineCommand({
  usage: "doctor [path]",
  summary: "Say whether this config can run here, without spending",
  flags: (parser) => parser.positional("path", projectPath).options({ json: jsonFlag }),
  async run(args, { signal }) {
    const [project, { checkSetup, renderSetupReport }] = await Promise.all([
      openProject(args.path),
      import("@pickled/runner"),
    ]);
    const report = await checkSetup({ project, signal });
    print(args.json ? toJson(report) : renderSetupReport({ report, color: useColor() }));
    return report.ready ? Exit.done : Exit.gateFailed;
  },
});
