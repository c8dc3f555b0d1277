import type { RunStop } from "@pickled/runner";
import { defineCommand } from "../command.ts";
import { worstExit } from "../exit-codes.ts";
import { reportFailure } from "../failure.ts";
import { numberFlag, projectPath, renameOptions, textFlag } from "../flags.ts";
import { print } from "../output.ts";
import { openProject } from "../project.ts";
import { runFlags, sandboxFlag, toRunOptions } from "../run/flags.ts";

export const ciCommand = defineCommand({
  usage: "ci [path]",
  summary: "Run questions and builds, and write receipts and a job summary",
  flags: (parser) =>
    parser.positional("path", projectPath).options({
      questions: {
        type: "boolean",
        describe: "Run the questions (default: each kind that the config declares)",
      },
      builds: { type: "boolean", describe: "Run the builds" },
      "questions-max-cells": numberFlag(
        "questions-max-cells",
        "Refuse more question executions than this",
      ),
      "builds-max-cells": numberFlag("builds-max-cells", "Refuse more build executions than this"),
      "report-dir": textFlag("report-dir", "Where the receipts go (default: pickled-reports)"),
      "summary-file": textFlag(
        "summary-file",
        "Append Markdown to this file (default: $GITHUB_STEP_SUMMARY)",
      ),
      baseline: textFlag("baseline", "Compare with the receipts in this report folder"),
      sandbox: sandboxFlag,
      ...runFlags,
    }),
  async run(args, { signal, dropSignal }) {
    const [{ runCi }, { conclude, explainStop }, { Progress }] = await Promise.all([
      import("@pickled/runner"),
      import("../run/conclude.ts"),
      import("../run/progress.ts"),
    ]);
    const progress = new Progress({ reportFollows: true });
    const results = runCi({
      ...toRunOptions(args),
      project: openProject(args.path),
      kinds: (["questions", "builds"] as const).filter((kind) => args[kind]),
      maxCells: { questions: args.questionsMaxCells, builds: args.buildsMaxCells },
      plan: args.plan,
      reportDir: args.reportDir,
      summaryFile: args.summaryFile ?? (process.env.GITHUB_STEP_SUMMARY || undefined),
      sandbox: args.sandbox,
      reword: renameOptions,
      onEvent: progress.onEvent,
      stopSignal: signal,
      signal: dropSignal,
    });
    const codes: number[] = [];
    let firstStop: RunStop | undefined;
    for await (const { receipt, stop, error } of results) {
      progress.stop();
      if (receipt && codes.length > 0) print("\n");
      if (receipt) codes.push(await conclude({ receipt }, args));
      if (error && (receipt || !signal.aborted)) codes.push(reportFailure(error));
      firstStop ??= stop;
    }
    if (firstStop) explainStop(firstStop);
    return worstExit(codes);
  },
});
