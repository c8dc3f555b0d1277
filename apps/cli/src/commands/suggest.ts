import { basename } from "node:path";
import { quantify, terminalText } from "@pickled/system/internal";
import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { jsonFlag, projectPath, wholeNumberFlag } from "../flags.ts";
import { note, print, toJson } from "../output.ts";
import { openProject } from "../project.ts";

export const suggestCommand = defineCommand({
  usage: "suggest [path]",
  summary: "Draft questions and misstatements from the docs, for free",
  flags: (parser) =>
    parser.positional("path", projectPath).options({
      write: { type: "boolean", describe: "Add the drafts to the config" },
      limit: wholeNumberFlag("limit", "The most questions to draft (default 60)"),
      json: jsonFlag,
    }),
  async run({ path, write, limit, json }, { signal }) {
    const { suggestTasks } = await import("@pickled/runner");
    const project = await openProject(path);
    const suggestions = await suggestTasks({ project, write, limit, signal });
    const { questions, misstatements, yaml, uncoveredPages: pages } = suggestions;
    if (json) print(toJson(suggestions));
    else if (!write && yaml) print(terminalText(`# Written by Pickled, as drafts.\n${yaml}`));

    if (pages.length > 0) {
      note(
        `${quantify(pages.length, "page has", "pages have")} no question:\n  ${pages.join("\n  ")}\n`,
      );
    }
    const drafts = `${quantify(questions.length, "question")} and ${quantify(misstatements.length, "misstatement")}`;
    const file = basename(project.file);
    if (!yaml)
      note("Nothing to draft: no how-to section with code is left that the suite does not cover.");
    else if (write)
      note(`Added ${drafts} to ${file}. Read them, as they are drafts. Next: pickled check`);
    else note(`Drafted ${drafts}. --write adds them to ${file}.`);
    return Exit.done;
  },
});
