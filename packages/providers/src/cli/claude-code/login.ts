import { homedir } from "node:os";
import { join } from "node:path";
import { asRecord, type Login } from "@pickled/system/internal";
import type { Environment } from "../environment.ts";
import { readStoredLogin } from "../own-secrets.ts";

/** What each cloud's SDK signs in with: its variables, and its files in the home folder. */
const CLOUDS = {
  CLAUDE_CODE_USE_BEDROCK: { variable: /^AWS_/, files: [".aws"] },
  CLAUDE_CODE_USE_VERTEX: { variable: /^(GOOGLE|GCLOUD|CLOUDSDK)_/, files: [".config/gcloud"] },
  CLAUDE_CODE_USE_FOUNDRY: { variable: /^AZURE_/, files: [".azure"] },
};

const FILE_VARIABLE =
  /^(GOOGLE_APPLICATION_CREDENTIALS|AWS_\w+_FILE|AZURE_\w+_FILE|CLAUDE_CODE_CLIENT_(CERT|KEY))$/;

function locateLogin({ HOME = homedir(), CLAUDE_CONFIG_DIR: folder }: Environment) {
  return {
    account: join(folder ?? HOME, ".claude.json"),
    tokens: join(folder ?? join(HOME, ".claude"), ".credentials.json"),
  };
}

/** The keys that a stored login holds. */
export async function readLogin(env: Environment): Promise<object> {
  const { account, tokens } = locateLogin(env);
  const { primaryApiKey } = asRecord(await readStoredLogin(account));
  return { primaryApiKey, stored: await readStoredLogin(tokens) };
}

/** What Claude Code needs in a build's private home. `helpers` are commands that print its key. */
export function describeLogin(env: Environment, usesLogin: boolean, helpers: string[]): Login {
  const home = env.HOME ?? homedir();
  const clouds = Object.entries(CLOUDS).flatMap(([name, cloud]) => (env[name] ? cloud : []));
  const isOwn = (name: string): boolean =>
    /^(ANTHROPIC|CLAUDE)_/.test(name) || clouds.some(({ variable }) => variable.test(name));
  const inHelpers = (name: string): boolean => helpers.some((line) => line.includes(name));
  const variables = Object.keys(env).filter(
    (name) => isOwn(name) || (name.length > 4 && inHelpers(name)),
  );
  const named = helpers.flatMap(
    (line) => line.match(/(?<![\w/])(~|\$HOME|\/home|\/Users|\/root|\/tmp)\/[^\s"';|)]+/g) ?? [],
  );
  const { account, tokens } = locateLogin(env);
  const stored = [account, join(home, "Library/Keychains")];
  return {
    variables,
    files: [
      ...(usesLogin ? stored : []),
      ...clouds.flatMap(({ files }) => files.map((file) => join(home, file))),
      ...variables.flatMap((name) => (FILE_VARIABLE.test(name) && env[name]) || []),
      ...named.map((path) => path.replace(/^(~|\$HOME)/, home)),
    ],
    renewedFiles: usesLogin ? [tokens] : [],
  };
}
