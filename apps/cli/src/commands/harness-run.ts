import { statSync } from "node:fs";
import { join } from "node:path";
import type { BatchSummary, TraceOutcome } from "@pickled/harness";
import { InputError, writeFileAtomic } from "@pickled/system/internal";
import { defineCommand } from "../command.ts";
import { Exit, worstExit } from "../exit-codes.ts";
import { reportFailure } from "../failure.ts";
import {
  badFlag,
  choiceFlag,
  chosenFormat,
  jsonFlag,
  listFlag,
  numberFlag,
  outputFlag,
  textFlag,
} from "../flags.ts";
import { chosenGrader, graderFlags, replayFlags } from "../grader-flags.ts";
import { checkOutput, note, print, useColor, warn } from "../output.ts";
import { version } from "../version.ts";

/** A failed check outranks a refusal, which would otherwise hide it. */
function chooseExit({ gate, threshold }: BatchSummary, errors: Set<number>): number {
  if (gate !== "open") return gate === "passed" ? Exit.done : Exit.gateFailed;
  return threshold === undefined ? worstExit([...errors]) : Exit.notMeasured;
}

export const harnessRunCommand = defineCommand({
  usage: "run <slug>",
  summary: "Grade one or more traces with a harness",
  flags: (parser) =>
    parser
      // A glob's other words stay in `_`: as an array flag or a positional list, yargs would drop a
      // "-" among them.
      .strict(false)
      .strictCommands(false)
      .strictOptions()
      .positional("slug", { type: "string", demandOption: true, describe: "The harness" })
      .options({
        trace: { ...listFlag("Trace files and folders; - is standard input"), demandOption: true },
        threshold: {
          ...numberFlag(
            "threshold",
            "The percentage of traces that must pass (default 100)",
            "a number",
          ),
          alias: "t",
        },
        verbose: { type: "boolean", describe: "Show every trace's report, not only a summary" },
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
    const { gradeTraces } = await import("@pickled/harness");
    const { MAX_LISTED_TRACES, PackedResults, RunSigner, renderInParts, saveAttestation } =
      await import("@pickled/harness/internal");
    const { loadSigningKey } = await import("@pickled/receipts/signing");
    const { slug, replay, sign, manifestDir, threshold, verbose } = args;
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

    const results = new PackedResults();
    const errors = new Set<number>();
    const signer = new RunSigner();
    const keepsAll = verbose || file || format === "json" || format === "junit";
    let isBatch = threshold !== undefined;
    let count = 0;
    const onOutcome = async (outcome: TraceOutcome): Promise<void> => {
      const { entry, result, graded, error } = outcome;
      const isListed = ++count <= MAX_LISTED_TRACES;
      isBatch ||= count > 1 || !paths.includes(entry.file);
      if (isListed || keepsAll) results.push(result);
      if (error) errors.add(error instanceof InputError ? Exit.badInput : Exit.notMeasured);
      if (error && isListed) reportFailure(error);
      if (key) signer.add(outcome);
      const { attestation } = graded ?? {};
      const saved = attestation && manifestDir && (await saveAttestation(manifestDir, attestation));
      if (!attestation || !isListed) return;
      note(`${entry.label}: the hub's signature on run ${attestation.runId} is verified.`);
      if (saved) note(`Hub's manifest: ${saved}`);
    };
    const summary = await gradeTraces({
      grading,
      paths,
      output: file,
      threshold,
      onOutcome,
      signal,
    });
    if (summary.total === 1 && summary.refused === 1) {
      const isStale = file && statSync(file, { throwIfNoEntry: false })?.isFile();
      if (isStale) warn(`${file} was not written, and still holds what an earlier run left there.`);
      return worstExit([...errors]);
    }

    const shown = { slug, results, summary: isBatch ? summary : undefined, verbose };
    const onScreen = args.output && format !== "json" ? "terminal" : format;
    for (const part of renderInParts({ ...shown, format: onScreen, color: useColor() }))
      print(part);
    if (file) {
      const render = (): Iterable<string> =>
        renderInParts({ ...shown, format: (args.output && args.format) || "json" });
      await writeFileAtomic({ path: file, content: render() });
      note(`Result: ${file}`);
      if (key) {
        const { manifestPath, copies } = await signer.sign({
          key,
          file,
          content: render(),
          slug,
          threshold,
          version,
        });
        for (const copy of copies.slice(0, MAX_LISTED_TRACES)) note(`Signed copy: ${copy}`);
        if (copies.length > MAX_LISTED_TRACES) note(`There are ${copies.length} copies in all.`);
        note(`Manifest: ${manifestPath}`);
      }
    }
    return chooseExit(summary, errors);
  },
});
