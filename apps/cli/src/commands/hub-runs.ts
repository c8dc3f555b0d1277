import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { choiceFlag, chosenFormat, jsonFlag, textFlag, wholeNumberFlag } from "../flags.ts";
import { catalogFlags, graderOptions } from "../grader-flags.ts";
import { note, print, toJson, useColor } from "../output.ts";

const { timeout } = catalogFlags;

export const hubRunsCommand = defineCommand({
  usage: "runs",
  summary: "List the runs that your key has sent to the hub",
  flags: (parser) =>
    parser.options({
      limit: wholeNumberFlag("limit", "How many to list, newest first (default 50)", 1, 1000),
      offset: wholeNumberFlag("offset", "How many to pass over", 0, 999_999_999),
      timeout,
      json: jsonFlag,
    }),
  async run(args, { signal }) {
    const { openHub } = await import("@pickled/hub");
    const { renderRuns } = await import("@pickled/hub/internal");
    const { limit, offset } = args;
    const page = await openHub(graderOptions(args)).listRuns({ limit, offset, signal });
    print(args.json ? toJson(page) : renderRuns(page));
    return Exit.done;
  },
});

export const hubFetchCommand = defineCommand({
  usage: "fetch <id>",
  summary: "Wait for a run on the hub, and show its signed report",
  flags: (parser) =>
    parser.positional("id", { type: "string", demandOption: true, describe: "The run" }).options({
      format: choiceFlag("format", "The report's format", [
        "terminal",
        "markdown",
        "json",
        "junit",
      ]),
      json: jsonFlag,
      "manifest-dir": textFlag("manifest-dir", "Save the hub's manifest and the report here"),
      timeout,
    }),
  async run(args, { signal }) {
    const { renderHarnessReports } = await import("@pickled/harness");
    const { saveAttestation } = await import("@pickled/harness/internal");
    const { openHub } = await import("@pickled/hub");
    const { id, manifestDir } = args;
    const format = chosenFormat(args);
    const { report, attestation } = await openHub(graderOptions(args)).fetchRun({ id, signal });
    note(`The hub's signature on run ${id} is verified.`);
    print(renderHarnessReports({ results: [{ label: id, report }], format, color: useColor() }));
    if (attestation && manifestDir)
      note(`Hub's manifest: ${await saveAttestation(manifestDir, attestation)}`);
    return report.passed ? Exit.done : Exit.gateFailed;
  },
});
