import { relative } from "node:path";
import { PROVIDER_NAMES } from "@pickled/config/internal/providers";
import type { Starter } from "@pickled/config/internal/starter";
import { terminalText } from "@pickled/system/internal";
import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { choiceFlag, projectPath } from "../flags.ts";
import { print } from "../output.ts";

const shellWord = (text: string): string =>
  /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

function describe(
  { file, schemaFile, agent, docsName, hasDescription }: Starter,
  path: string,
): string {
  const target = path === "." ? "" : ` ${shellWord(path)}`;
  const isFree = agent.provider === "keyword";
  return [
    `Wrote ${relative(".", file)}, and ${relative(".", schemaFile)} for your editor. Commit both.`,
    `Agent: ${agent.provider} (${agent.remark}).`,
    docsName
      ? `Docs: ${docsName}. The first question is asked with and without them.`
      : "Docs: no README answers a first question, so it is asked from memory alone and will likely fail. Add a source.",
    "",
    "Next:",
    `  1. Edit the file: ${hasDescription ? "" : "describe the product, and "}put in your own questions and facts.`,
    `  2. \`pickled test${target}\` checks it for free.`,
    `  3. \`pickled check${target}\` asks the agent${isFree ? "." : "; add --plan to see the cost first."}`,
  ].join("\n");
}

export const initCommand = defineCommand({
  usage: "init [path]",
  summary: "Write a first pickled.yml",
  flags: (parser) =>
    parser
      .positional("path", projectPath)
      .option("provider", choiceFlag("provider", "The first agent's provider", PROVIDER_NAMES))
      .option("print-schema", {
        type: "boolean",
        describe: "Print the config's JSON Schema, and write nothing",
      })
      .conflicts("print-schema", "provider"),
  async run({ path, provider, printSchema }) {
    const { schemaText, writeStarter } = await import("@pickled/config/internal/starter");
    if (printSchema) print(schemaText);
    else
      print(terminalText(describe(await writeStarter({ path, provider, env: process.env }), path)));
    return Exit.done;
  },
});
