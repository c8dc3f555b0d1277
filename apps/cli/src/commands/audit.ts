import { join } from "node:path";
import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { choiceFlag, chosenFormat, jsonFlag, outputFlag, projectPath } from "../flags.ts";
import { deliver, note, useColor } from "../output.ts";
import { version } from "../version.ts";

export const auditCommand = defineCommand({
  usage: "audit [path]",
  summary: "Find dead references and other faults in the files that agents read, for free",
  flags: (parser) =>
    parser.positional("path", projectPath).options({
      format: choiceFlag("format", "The output's format", [
        "terminal",
        "markdown",
        "json",
        "sarif",
      ]),
      json: jsonFlag,
      output: outputFlag,
      "fail-on": choiceFlag("fail-on", "The least severity that exits 1 (default error)", [
        "error",
        "warning",
      ]),
    }),
  async run(args, { signal }) {
    const format = chosenFormat(args);
    const { auditProject, renderAudit } = await import("@pickled/audit");
    const report = await auditProject({ path: args.path, env: process.env, signal });
    for (const text of report.notes) note(text);
    const color = args.output === undefined && useColor();
    const inputs = report.files.map((file) => join(args.path, file));
    await deliver(renderAudit({ report, format, color, version }), args.output, inputs);
    const failures = args.failOn === "warning" ? report.findings.length : report.summary.errors;
    return failures > 0 ? Exit.gateFailed : Exit.done;
  },
});
