import { statSync } from "node:fs";
import { join } from "node:path";
import type { FileOutcome } from "@pickled/harness/internal";
import { defineCommand } from "../command.ts";
import { Exit, worstExit } from "../exit-codes.ts";
import { reportFailure } from "../failure.ts";
import {
  badFlag,
  choiceFlag,
  chosenFormat,
  jsonFlag,
  listFlag,
  outputFlag,
  textFlag,
} from "../flags.ts";
import { chosenGrader, graderFlags, replayFlags } from "../grader-flags.ts";
import { checkOutput, deliver, note, print, useColor, warn } from "../output.ts";
import { version } from "../version.ts";

function reportOutcome(outcome: FileOutcome): number {
  if ("error" in outcome) return reportFailure(outcome.error);
  const { report, attestation } = outcome.graded;
  if (attestation)
    note(`${outcome.label}: the hub's signature on run ${attestation.runId} is verified.`);
  return report.passed ? Exit.done : Exit.gateFailed;
}

export const harnessRunCommand = defineCommand({
  usage: "run <slug>",
  summary: "Grade one or more traces with a harness",
  flags: (parser) =>
    parser
      // A glob's other words stay in `_`: as an array flag or a positional list, yargs would drop a "-" among them.
      .strict(false)
      .strictCommands(false)
      .strictOptions()
      .positional("slug", { type: "string", demandOption: true, describe: "The harness" })
      .options({
        trace: { ...listFlag("One or more trace files; - is standard input"), demandOption: true },
        format: choiceFlag("format", "The result's format", [
          "terminal",
          "markdown",
          "json",
          "junit",
        ]),
        json: jsonFlag,
        output: {
          ...outputFlag,
          describe: "Write the result to this file (JSON unless --format says otherwise)",
        },
        sign: textFlag("sign", "Write a manifest beside the result, signed with this private key"),
        "manifest-dir": textFlag(
          "manifest-dir",
          "Save the hub's manifest, and the files that it binds, here",
        ),
        replay: {
          type: "boolean",
          describe: "Also send the conversation to a pinned model, and compare (paid)",
        },
        ...graderFlags,
      }),
  async run(args, { signal }) {
    const { gradeFiles, renderOutcomes, saveAttestations, signRun } = await import(
      "@pickled/harness/internal"
    );
    const { loadSigningKey } = await import("@pickled/receipts/signing");
    const { slug, replay, sign, manifestDir } = args;
    const format = chosenFormat(args);
    const paths = [...args.trace, ...args._.slice(2).map(String)];
    const idleFlag = replay ? undefined : Object.keys(replayFlags).find((name) => name in args);
    if (idleFlag)
      throw badFlag(`--${idleFlag} does nothing without --replay. Add --replay, or leave it out.`);
    const grader = await chosenGrader(args);
    if (manifestDir && !grader.hub)
      throw badFlag("--manifest-dir needs a hub. Set PICKLED_BASE_URL, or use --sign.");

    const key = sign === undefined ? undefined : await loadSigningKey({ path: sign });
    const grading = await grader.prepare({ slug, replay, signal });
    const file = args.output ?? (key && `${slug}.result.json`);
    const inputs = [...paths, sign, join(args.project ?? ".", "harnesses")];
    if (file) await checkOutput({ path: file, inputs, isSigned: Boolean(key) });
    if (manifestDir) await checkOutput({ path: join(manifestDir, "manifest.json") });
    const outcomes = await gradeFiles({
      grading,
      paths,
      stdin: process.stdin,
      keepBytes: Boolean(key),
      signal,
    });
    const code = worstExit(outcomes.map(reportOutcome));
    if (outcomes.length === 1 && !outcomes.some((outcome) => "graded" in outcome)) {
      const isStale = file && statSync(file, { throwIfNoEntry: false })?.isFile();
      if (isStale) warn(`${file} was not written, and still holds what an earlier run left there.`);
      return code;
    }

    const shown = args.output && format !== "json" ? "terminal" : format;
    print(renderOutcomes({ slug, outcomes, format: shown, color: useColor() }));
    if (file) {
      const content = renderOutcomes({
        slug,
        outcomes,
        format: (args.output && args.format) || "json",
      });
      await deliver(content, file);
      note(`Result: ${file}`);
      if (key) {
        const { manifestPath, copies } = await signRun({
          key,
          file,
          content,
          slug,
          outcomes,
          version,
        });
        note(
          [...copies.map((copy) => `Signed copy: ${copy}`), `Manifest: ${manifestPath}`].join("\n"),
        );
      }
    }
    if (manifestDir)
      for (const path of await saveAttestations({ dir: manifestDir, outcomes }))
        note(`Hub's manifest: ${path}`);
    return code;
  },
});
