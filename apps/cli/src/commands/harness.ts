import { defineCommand, defineGroup } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { jsonFlag } from "../flags.ts";
import { catalogFlags, graderOptions } from "../grader-flags.ts";
import { print, toJson } from "../output.ts";
import { harnessRunCommand } from "./harness-run.ts";

const list = defineCommand({
  usage: "list",
  summary: "List the harnesses",
  flags: (parser) => parser.options({ ...catalogFlags, json: jsonFlag }),
  async run(args, { signal }) {
    const { openGrader } = await import("@pickled/hub");
    const { renderCatalog } = await import("@pickled/harness");
    const catalog = await openGrader(graderOptions(args)).list({ signal });
    const harnesses = catalog.map(({ definition: _, ...harness }) => harness);
    print(args.json ? toJson({ harnesses }) : renderCatalog({ catalog }));
    return Exit.done;
  },
});

const show = defineCommand({
  usage: "show <slug>",
  summary: "Show a harness's required shape, checks and definition",
  flags: (parser) =>
    parser
      .positional("slug", { type: "string", demandOption: true, describe: "The harness" })
      .options({ ...catalogFlags, json: jsonFlag }),
  async run(args, { signal }) {
    const { openGrader } = await import("@pickled/hub");
    const { renderHarness } = await import("@pickled/harness");
    const harness = await openGrader(graderOptions(args)).show({ slug: args.slug, signal });
    print(args.json ? toJson(harness) : renderHarness({ harness }));
    return Exit.done;
  },
});

export const harnessCommand = defineGroup({
  name: "harness",
  summary: "Grade recorded agent traces",
  commands: [list, show, harnessRunCommand],
});
