import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { InputError, writeFileAtomic } from "@pickled/system/internal";
import { makePrivateFolder } from "../server/data-folder.ts";
import { parseStored, readIfPresent, STORED_VERSION } from "../stored.ts";

export type Env = Record<string, string | undefined>;

/** A bearer key, and where it came from. */
export interface FoundKey {
  secret: string;
  /** `PICKLED_API_KEY`, or a file's path. */
  source: string;
}

function settingsFolder({ XDG_CONFIG_HOME, HOME }: Env): string {
  const base =
    XDG_CONFIG_HOME && isAbsolute(XDG_CONFIG_HOME)
      ? XDG_CONFIG_HOME
      : join(HOME || homedir(), ".config");
  return join(base, "pickled");
}

function settingsFile(env: Env): string {
  return join(settingsFolder(env), "config.json");
}

/** Where a hub's public key is pinned. It is a plain PEM file, so `verify --key` can read it. */
export function pinFile(env: Env, url: string): string {
  const name = encodeURIComponent(url.replace("://", "_").replaceAll(":", "_"));
  return env.PICKLED_HUB_PUBLIC_KEY || join(settingsFolder(env), "hubs", `${name}.pub`);
}

/** The hub's address with no last slash, or nothing where all stays local. */
export function hubUrl(env: Env): string | undefined {
  const typed = env.PICKLED_BASE_URL?.trim();
  if (!typed) return undefined;
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  const hasMore = url && (url.username || url.password || url.search || url.hash);
  if (!url || !/^https?:$/.test(url.protocol) || hasMore) {
    const message =
      "PICKLED_BASE_URL must be an http or https address with no login or query, such as " +
      "https://hub.example.com. Unset it to grade locally.";
    throw new InputError({ code: "bad-hub-url", message });
  }
  return `${url.origin}${url.pathname}`.replace(/\/+$/, "");
}

async function readSettings(env: Env): Promise<Record<string, unknown>> {
  const text = await readIfPresent(settingsFile(env));
  return text?.trim() ? parseStored(text, settingsFile(env)) : {};
}

/**
 * `fetch` would quote a value that cannot be a header in its error, so such a key is refused first.
 */
function cleanKey(typed: string, source: string): string {
  const secret = typed.trim();
  if (/^[\x21-\x7e]{1,512}$/.test(secret)) return secret;
  const fault = secret === "" ? "is empty" : "is not one word of plain characters";
  const fix = 'Give the one line that "pickled hub key create" printed.';
  throw new InputError({ code: "bad-api-key", message: `The key from ${source} ${fault}. ${fix}` });
}

export async function findKey(env: Env): Promise<FoundKey | undefined> {
  const fromEnv = env.PICKLED_API_KEY?.trim();
  const source = fromEnv ? "PICKLED_API_KEY" : settingsFile(env);
  const typed = fromEnv || (await readSettings(env)).apiKey;
  return typeof typed === "string" ? { secret: cleanKey(typed, source), source } : undefined;
}

/** Stores the bearer key with mode 0600, and returns the file's path. */
export async function saveKey({ env, secret, source }: { env: Env } & FoundKey): Promise<string> {
  const path = settingsFile(env);
  const settings = {
    ...(await readSettings(env)),
    version: STORED_VERSION,
    apiKey: cleanKey(secret, source),
  };
  makePrivateFolder(dirname(path));
  await writeFileAtomic({ path, content: `${JSON.stringify(settings, null, 2)}\n`, mode: 0o600 });
  return path;
}

/** The client's settings, safe to print. */
export interface SettingsSummary {
  file: string;
  hub: string | null;
  pinnedKey: string | null;
  apiKey: string | null;
  apiKeySource: string | null;
}

export async function describeSettings(env: Env): Promise<SettingsSummary> {
  const url = hubUrl(env);
  const key = await findKey(env);
  const pin = url === undefined ? undefined : pinFile(env, url);
  return {
    file: settingsFile(env),
    hub: url ?? null,
    pinnedKey: pin !== undefined && (await readIfPresent(pin)) !== undefined ? pin : null,
    apiKey: key ? `********${key.secret.length >= 20 ? key.secret.slice(-4) : ""}` : null,
    apiKeySource: key?.source ?? null,
  };
}
