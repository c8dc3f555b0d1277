import { readdir } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { createFile, InputError, readTextFile } from "@pickled/system/internal";
import schema from "../../schema.json" with { type: "json" };
import { CONFIG_NAMES, findConfigFile, readDotenv, statOf } from "../load/config-file.ts";
import type { ProviderName } from "../types.ts";
import { chooseAgent, type StarterAgent } from "./choose-agent.ts";
import { firstQuestion } from "./first-question.ts";
import { readManifest } from "./manifest.ts";
import { starterText } from "./template.ts";

export interface StarterOptions {
  /** A folder, which is created if need be, or a path that ends in `.yml` or `.yaml`. */
  path: string;
  provider?: ProviderName;
  env: Record<string, string | undefined>;
}

export interface Starter {
  file: string;
  schemaFile: string;
  agent: StarterAgent;
  /** The file that the first question is checked against, if any answers it. */
  docsName?: string;
  hasDescription: boolean;
}

export const schemaText: string = `${JSON.stringify(schema, null, 2)}\n`;

const DOCS_NAMES = [/^readme\.md$/i, /^readme(\.(mdx|markdown|rst|txt|adoc))?$/i, /^llms\.txt$/];

const textOf = (path: string): Promise<string> =>
  readTextFile({ path, maxBytes: schema.definitions.source.properties.maxBytes.default }).catch(
    () => "",
  );

async function findDocs(dir: string): Promise<{ name: string; text: string } | undefined> {
  const names = await readdir(dir).catch(() => []);
  for (const name of DOCS_NAMES.flatMap((pattern) => names.filter((one) => pattern.test(one)))) {
    const text = await textOf(join(dir, name));
    if (text.trim() !== "") return { name, text };
  }
  return undefined;
}

/** A copy beside the config resolves however Pickled was installed, and in every clone. Returns its name. */
async function placeSchema(dir: string): Promise<string> {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? "pickled.schema.json" : `pickled.schema.${copy}.json`;
    const path = join(dir, name);
    if ((await createFile({ path, content: schemaText })) || (await textOf(path)) === schemaText)
      return name;
  }
}

function alreadyThere(file: string): InputError {
  const message = `${file} already exists, and init never overwrites a file. Edit it, or delete it first.`;
  return new InputError({ code: "config-exists", message });
}

/** Writes a first config, and the schema that editors check it with. */
export async function writeStarter({ path, provider, env }: StarterOptions): Promise<Starter> {
  const existing = findConfigFile(path);
  if (existing !== undefined) throw alreadyThere(existing);
  const namesFile = /\.ya?ml$/i.test(path) && !statOf(path);
  const file = namesFile ? resolve(path) : resolve(path, CONFIG_NAMES[0]);
  const dir = dirname(file);

  const manifest = await readManifest(dir);
  const docs = await findDocs(dir);
  const agent = await chooseAgent(provider, { env, dotenv: await readDotenv(dir) });
  const question = firstQuestion(manifest, docs?.text);
  const product = {
    name: manifest.name,
    description: manifest.description ?? "A software project",
  };
  const schemaName = await placeSchema(dir);
  const text = starterText({ schemaName, product, agent, question, docsName: docs?.name });
  if (!(await createFile({ path: file, content: text }))) throw alreadyThere(file);
  return {
    file,
    schemaFile: join(dir, schemaName),
    agent,
    docsName: question.isInDocs ? docs?.name : undefined,
    hasDescription: manifest.description !== undefined,
  };
}
