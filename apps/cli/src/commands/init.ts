import { relative } from "node:path";
import { PROVIDER_NAMES } from "@pickled/config/internal/providers";
import type { Starter } from "@pickled/runner";
import { quantify, terminalText } from "@pickled/system/internal";
import { defineCommand } from "../command.ts";
import { Exit } from "../exit-codes.ts";
import { choiceFlag, projectPath, textFlag } from "../flags.ts";
import { print } from "../output.ts";

const shellWord = (text: string): string =>
  /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

function describe(
  { file, schemaFile, agent, survey, api, hasDescription }: Starter,
  path: string,
): string {
  const target = path === "." ? "" : ` ${shellWord(path)}`;
  const { pages, glob, exclude, llms, instructions, skills } = survey;
  const docs = glob ? `${quantify(pages.length, "page")}, ${glob}` : pages[0];
  const others = [llms, instructions, skills.length > 0 && quantify(skills.length, "skill")].filter(
    Boolean,
  );
  return [
    `Wrote ${relative(".", file)}, and ${relative(".", schemaFile)} for your editor. Commit both.`,
    `Agent: ${agent.provider} (${agent.remark}).`,
    `Docs: ${docs ?? "none found; add them under sources"}${exclude.length > 0 ? `, less ${exclude.join(", ")}` : ""}.`,
    others.length > 0 && `Also for agents: ${others.join(", ")}.`,
    api &&
      (api.problem ? `API check: off. ${api.problem}` : `API check: ${api.packages.join(", ")}.`),
    !hasDescription && "Nothing describes the product, so fill in product.description.",
    "",
    "Next:",
    `  1. \`pickled suggest --write${target}\` drafts questions from the docs.`,
    `  2. \`pickled check${target}\` asks them${agent.provider === "keyword" ? "." : "; add --plan to see the cost first."}`,
    `  3. \`pickled test${target}\` lists stale lines in the docs, for free.`,
  ]
    .filter((line) => typeof line === "string")
    .join("\n");
}

export const initCommand = defineCommand({
  usage: "init [path]",
  summary: "Write a first pickled.yml",
  flags: (parser) =>
    parser
      .positional("path", projectPath)
      .option("provider", choiceFlag("provider", "The first agent's provider", PROVIDER_NAMES))
      .option("docs", textFlag("docs", "The docs' folder or file, where init does not find it"))
      .option("print-schema", {
        type: "boolean",
        describe: "Print the config's JSON Schema, and write nothing",
      })
      .conflicts("print-schema", ["provider", "docs"]),
  async run({ path, provider, docs, printSchema }) {
    if (printSchema) {
      print((await import("@pickled/config/internal/starter")).schemaText);
    } else {
      const { initProject } = await import("@pickled/runner");
      const starter = await initProject({ path, provider, docs, env: process.env });
      print(terminalText(describe(starter, path)));
    }
    return Exit.done;
  },
});
