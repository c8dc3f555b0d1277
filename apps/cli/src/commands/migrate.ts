import { relative } from "node:path";
import type { Migration } from "@pickled/config/internal/migrate";
import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { projectPath } from "../flags.ts";
import { note, print } from "../output.ts";

function outcome({ file, wasCurrent, backup }: Migration): string {
  const name = relative(".", file);
  if (wasCurrent) return `${name} is already version 2. Nothing was changed.`;
  if (backup === undefined)
    return `Nothing was changed. Add --write to replace ${name} and keep a backup.`;
  return `Replaced ${name}, and kept the old file as ${relative(".", backup)}. Run \`pickled test\` next.`;
}

export const migrateCommand = defineCommand({
  usage: "migrate [path]",
  summary: "Print the version 2 form of an older pickled.yml",
  flags: (parser) =>
    parser
      .positional("path", projectPath)
      .option("write", { type: "boolean", describe: "Replace the file, and keep a backup" }),
  async run({ path, write }) {
    const { migrateConfig } = await import("@pickled/config/internal/migrate");
    const migration = await migrateConfig({ path, write, env: process.env });
    const { text, notes, loadError } = migration;
    if (!write) print(text);
    if (notes.length > 0)
      note(`What did not carry over as it was (lines of the old file):\n${notes.join("\n")}\n\n`);
    if (loadError)
      note(`To fix before the version 2 file loads (its own lines):\n${loadError}\n\n`);
    note(outcome(migration));
    return Exit.done;
  },
});
