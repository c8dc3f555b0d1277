import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { jsonFlag, projectPath } from "../flags.ts";
import { print, toJson, useColor, warn } from "../output.ts";
import { openProject } from "../project.ts";
import { tagFlag, taskFlag } from "../run/flags.ts";

export const testCommand = defineCommand({
  usage: "test [path]",
  summary: "Try the questions' examples and check them against local sources, for free",
  flags: (parser) =>
    parser.positional("path", projectPath).options({
      task: taskFlag,
      tag: tagFlag,
      strict: { type: "boolean", describe: "Fail on warnings too" },
      json: jsonFlag,
    }),
  async run(args) {
    const [project, { testProject, renderTestReport, renderTestWarning }] = await Promise.all([
      openProject(args.path, { quiet: true }),
      import("@pickled/runner"),
    ]);
    const report = await testProject({
      project,
      tasks: args.task,
      tags: args.tag,
      strict: args.strict,
    });
    for (const warning of report.warnings) warn(renderTestWarning(warning));
    print(args.json ? toJson(report) : renderTestReport({ report, color: useColor() }));
    return report.passed ? Exit.done : Exit.gateFailed;
  },
});
