import { defineCommand, defineGroup } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { jsonFlag } from "../flags.ts";
import { catalogFlags, chosenGrader } from "../grader-flags.ts";
import { print, toJson } from "../output.ts";
import { harnessRunCommand } from "./harness-run.ts";

const list = defineCommand({
  usage: "list",
  summary: "List the harnesses",
  flags: (parser) => parser.options({ ...catalogFlags, json: jsonFlag }),
  async run(args, { signal }) {
    const { renderCatalog } = await import("@pickled/harness");
    const catalog = await (await chosenGrader(args)).list({ signal });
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
    const { renderHarness } = await import("@pickled/harness");
    const harness = await (await chosenGrader(args)).show({ slug: args.slug, signal });
    print(args.json ? toJson(harness) : renderHarness({ harness }));
    return Exit.done;
  },
});

export const harnessCommand = defineGroup({
  name: "harness",
  summary: "Grade recorded agent traces",
  commands: [list, show, harnessRunCommand],
});
