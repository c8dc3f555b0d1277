import { defineCommand } from "../command.ts";
import { projectPath, textFlag, wholeNumberFlag } from "../flags.ts";
import { runFlags, sandboxFlag } from "../run/flags.ts";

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
      "questions-max-cells": wholeNumberFlag(
        "questions-max-cells",
        "Refuse more question executions than this",
        0,
      ),
      "builds-max-cells": wholeNumberFlag(
        "builds-max-cells",
        "Refuse more build executions than this",
        0,
      ),
      "report-dir": textFlag("report-dir", "Where the receipts go (default: pickled-reports)"),
      "summary-file": textFlag(
        "summary-file",
        "Append Markdown to this file (default: $GITHUB_STEP_SUMMARY)",
      ),
      baseline: textFlag("baseline", "Compare with the receipts in this report folder"),
      sandbox: sandboxFlag,
      ...runFlags,
    }),
  async run(args, { signal }) {
    const { runBothKinds } = await import("../run/both-kinds.ts");
    return runBothKinds(args, {
      kinds: (["questions", "builds"] as const).filter((kind) => args[kind]),
      maxCells: { questions: args.questionsMaxCells, builds: args.buildsMaxCells },
      reportDir: args.reportDir ?? "pickled-reports",
      summaryFile: args.summaryFile ?? (process.env.GITHUB_STEP_SUMMARY || undefined),
      sandbox: args.sandbox,
      signal,
    });
  },
});
