import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type KeyObject,
} from "node:crypto";
import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { createFile, InputError, readTextFile, sha256 } from "@pickled/system/internal";

/** An Ed25519 public key. */
export interface PublicKey {
  /** The SHA-256 of the key's SPKI encoding, in hex. */
  id: string;
  pem: string;
  object: KeyObject;
}

/** An Ed25519 private key, with its public half. */
export interface SigningKey {
  object: KeyObject;
  publicKey: PublicKey;
}

/** Where a new key pair was written. */
export interface KeyFiles {
  privatePath: string;
  publicPath: string;
  id: string;
}

const DEFAULT_NAME = "pickled.key";
const MAX_KEY_BYTES = 16 * 1024;

function badKey(message: string): InputError {
  return new InputError({ code: "bad-key", message });
}

function describePublicKey(object: KeyObject): PublicKey {
  const id = sha256(object.export({ type: "spki", format: "der" }));
  return { id, pem: object.export({ type: "spki", format: "pem" }).toString(), object };
}

function parseKey(pem: string, label: string, half: "private" | "public"): KeyObject {
  let key: KeyObject;
  try {
    key = half === "private" ? createPrivateKey(pem) : createPublicKey(pem);
  } catch {
    throw badKey(
      `${label} is not a ${half} key in unencrypted PEM form. Make a pair with: pickled keygen`,
    );
  }
  if (key.asymmetricKeyType === "ed25519") return key;
  throw badKey(
    `${label} is a key of type ${key.asymmetricKeyType}, not Ed25519. Make a pair with: pickled keygen`,
  );
}

/** A key pasted in place of its path must not be echoed by a "cannot read" message. */
async function readKeyFile(path: string): Promise<string> {
  if (path.includes("-----BEGIN"))
    throw badKey("A key's text was given in place of its path. Save it to a file.");
  return readTextFile({ path, maxBytes: MAX_KEY_BYTES });
}

/** Reads a private key, and throws an `InputError` unless it can sign. */
export async function loadSigningKey({ path }: { path: string }): Promise<SigningKey> {
  const pem = await readKeyFile(path);
  if (pem.includes("BEGIN PUBLIC KEY") && !pem.includes("PRIVATE KEY")) {
    throw badKey(`${path} is a public key. Sign with its private half, the file without ".pub".`);
  }
  const object = parseKey(pem, path, "private");
  return { object, publicKey: describePublicKey(createPublicKey(object)) };
}

/** Reads a public key from PEM text. `label` names it in messages. */
export function parsePublicKey({ pem, label }: { pem: string; label: string }): PublicKey {
  if (pem.includes("PRIVATE KEY")) {
    throw badKey(
      `${label} is a private key. Verify with its public half, the file that ends in ".pub".`,
    );
  }
  return describePublicKey(parseKey(pem, label, "public"));
}

/** Reads a public key from a PEM file. */
export async function loadPublicKey({ path }: { path: string }): Promise<PublicKey> {
  return parsePublicKey({ pem: await readKeyFile(path), label: path });
}

async function createKeyFile(path: string, content: string | Buffer, mode: number): Promise<void> {
  if (await createFile({ path, content, mode })) return;
  const message = `${path} already exists, and a key is never overwritten. Choose another path.`;
  throw new InputError({ code: "key-exists", message });
}

/**
 * Writes a new private key to `path` (mode 0600) and its public half to `path.pub`, or neither. A
 * folder gets `pickled.key`. Nothing is ever overwritten.
 */
export async function createKeyPair({ path = "." }: { path?: string }): Promise<KeyFiles> {
  const isFolder = path.endsWith("/") || (await stat(path).catch(() => undefined))?.isDirectory();
  const privatePath = isFolder ? join(path, DEFAULT_NAME) : path;
  const publicPath = `${privatePath}.pub`;
  const pair = generateKeyPairSync("ed25519");
  const { id, pem } = describePublicKey(pair.publicKey);
  await createKeyFile(privatePath, pair.privateKey.export({ type: "pkcs8", format: "pem" }), 0o600);
  try {
    await createKeyFile(publicPath, pem, 0o644);
  } catch (error) {
    await rm(privatePath);
    throw error;
  }
  return { privatePath, publicPath, id };
}
