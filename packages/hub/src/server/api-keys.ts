import { randomBytes, timingSafeEqual } from "node:crypto";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { didYouMean, getErrno, InputError, sha256 } from "@pickled/system/internal";
import { parseStored, readIfPresent, STORED_VERSION } from "../stored.ts";
import { makePrivateFolder, writeDurably } from "./data-folder.ts";

/** What is known of a bearer key. The key itself is not stored. */
export interface ApiKey {
  id: string;
  name: string;
  createdAt: string;
  revokedAt?: string;
}

/** A hub's data folder, and a key in it. */
type KeyName = { data: string; name: string };

interface StoredKey extends ApiKey {
  version: number;
  sha256: string;
}

const KEY_SHAPE = /^pickled_([0-9a-f]{12})_[0-9a-f]{48}$/;
const NAME_SHAPE = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N} ._@+/-]{0,63}$/u;

// One file for each key, read on each request: a change needs no lock, and a running hub sees it at
// once.
const locateKey = (data: string, id: string): string => join(data, "keys", `${id}.json`);
const withoutHash = ({ id, name, createdAt, revokedAt }: StoredKey): ApiKey => ({
  id,
  name,
  createdAt,
  revokedAt,
});

async function readKey(data: string, id: string): Promise<StoredKey | undefined> {
  const path = locateKey(data, id);
  const text = await readIfPresent(path);
  return text === undefined ? undefined : (parseStored(text, path) as unknown as StoredKey);
}

async function readKeys(data: string): Promise<StoredKey[]> {
  if (!(await stat(data).catch(() => undefined))?.isDirectory()) {
    const message = `${data} is not a folder. Give --data the folder that the hub serves.`;
    throw new InputError({ code: "file-not-found", message });
  }
  const files = await readdir(join(data, "keys")).catch((error: unknown) =>
    getErrno(error) === "ENOENT" ? [] : Promise.reject(error),
  );
  const keys: StoredKey[] = [];
  for (const file of files.filter((name) => name.endsWith(".json"))) {
    const key = await readKey(data, file.slice(0, -".json".length));
    if (key) keys.push(key);
  }
  return keys.sort((left, right) => left.createdAt.localeCompare(right.createdAt));
}

/** Makes a bearer key. `secret` is the key itself, which cannot be read again. */
export async function createApiKey({ data, name }: KeyName): Promise<ApiKey & { secret: string }> {
  if (!NAME_SHAPE.test(name)) {
    const message =
      "A key's name is 1 to 64 letters, digits, spaces and ._@+/- and starts with a letter or " +
      "digit. Choose another.";
    throw new InputError({ code: "bad-key-name", message });
  }
  makePrivateFolder(join(data, "keys"));
  if ((await readKeys(data)).some((key) => key.name === name && !key.revokedAt)) {
    const fix = "Choose another name, or revoke that key first.";
    throw new InputError({
      code: "key-exists",
      message: `A key named "${name}" is in use. ${fix}`,
    });
  }
  const id = randomBytes(6).toString("hex");
  const secret = `pickled_${id}_${randomBytes(24).toString("hex")}`;
  const key = {
    version: STORED_VERSION,
    id,
    name,
    createdAt: new Date().toISOString(),
    sha256: sha256(secret),
  };
  await writeDurably(locateKey(data, id), JSON.stringify(key));
  return { ...withoutHash(key), secret };
}

/** Every key of a hub, oldest first, revoked ones included. */
export async function listApiKeys({ data }: { data: string }): Promise<ApiKey[]> {
  return (await readKeys(data)).map(withoutHash);
}

/**
 * Revokes the key that `name` stands for: its name, its id, or the key itself. Doing it twice is
 * safe.
 */
export async function revokeApiKey({ data, name }: KeyName): Promise<ApiKey> {
  const keys = await readKeys(data);
  const wanted = KEY_SHAPE.exec(name)?.[1] ?? name;
  const matches = keys.filter((key) => key.name === wanted || key.id === wanted);
  for (const key of matches.filter(({ revokedAt }) => !revokedAt)) {
    key.revokedAt = new Date().toISOString();
    await writeDurably(locateKey(data, key.id), JSON.stringify(key));
  }
  const newest = matches.at(-1);
  if (newest) return withoutHash(newest);
  const hint = didYouMean(wanted, new Set(keys.map((key) => key.name)));
  const message =
    `No key has the name or id "${wanted}".${hint} See them with: ` +
    `pickled hub key list --data ${data}`;
  throw new InputError({ code: "unknown-key", message });
}

/** The live key that this secret is, if any. */
export async function authenticate(data: string, secret: string): Promise<ApiKey | undefined> {
  const id = KEY_SHAPE.exec(secret)?.[1];
  const key = id === undefined ? undefined : await readKey(data, id);
  if (!key || key.revokedAt) return undefined;
  return timingSafeEqual(Buffer.from(key.sha256), Buffer.from(sha256(secret)))
    ? withoutHash(key)
    : undefined;
}
