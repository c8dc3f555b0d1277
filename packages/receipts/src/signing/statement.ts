import { InputError, isRecord, sha256, tryJson } from "@pickled/system/internal";
import { isManifest, type Manifest, seal, unseal } from "./envelope.ts";
import type { PublicKey, SigningKey } from "./keys.ts";

/** A file that a manifest binds. Its name is a path from the manifest's folder. */
export interface Subject {
  name: string;
  digest: { sha256: string };
}

/** What Pickled attests to. Each kind of result adds its own verdicts. */
export interface Predicate {
  manifestVersion: number;
  tool: { name: string; version: string };
  signedAt: string;
  [claim: string]: unknown;
}

/** An in-toto Statement, version 1. */
export interface Statement {
  _type: string;
  subject: Subject[];
  predicateType: string;
  predicate: Predicate;
}

/** What goes into a manifest. */
export interface ManifestOptions {
  key: SigningKey;
  /** The list may grow. */
  kind: "receipt" | "harness-run";
  subjects: Subject[];
  /** The verdicts, and whatever else this kind of result attests to. */
  claims: Record<string, unknown>;
  /** Pickled's version. */
  version: string;
}

const STATEMENT_TYPE = "https://in-toto.io/Statement/v1";
const MANIFEST_VERSION = 1;

/** Binds a name to exact bytes. Text counts as UTF-8. */
export function toSubject({
  name,
  content,
}: {
  name: string;
  content: string | Uint8Array;
}): Subject {
  return { name, digest: { sha256: sha256(content) } };
}

/** Signs the subjects and claims, with the tool's version and the time. */
export function createManifest({
  key,
  kind,
  subjects,
  claims,
  version,
}: ManifestOptions): Manifest {
  const statement: Statement = {
    _type: STATEMENT_TYPE,
    subject: subjects,
    predicateType: `urn:pickled:${kind}:v${MANIFEST_VERSION}`,
    predicate: {
      manifestVersion: MANIFEST_VERSION,
      tool: { name: "pickled", version },
      signedAt: new Date().toISOString(),
      ...claims,
    },
  };
  return seal(Buffer.from(JSON.stringify(statement)), key);
}

function isSubject(value: unknown): boolean {
  if (!isRecord(value) || typeof value.name !== "string" || !isRecord(value.digest)) return false;
  return typeof value.digest.sha256 === "string";
}

function isStatement(value: unknown): value is Statement {
  if (!isRecord(value) || value._type !== STATEMENT_TYPE || !isRecord(value.predicate))
    return false;
  return Array.isArray(value.subject) && value.subject.length > 0 && value.subject.every(isSubject);
}

/** Gives a parsed manifest's statement, if its signature holds. It reads no subject. */
export function openManifest({
  manifest,
  key,
}: {
  manifest: unknown;
  key: PublicKey;
}): { statement: Statement } | { problem: string } {
  if (!isManifest(manifest)) return { problem: "The manifest is no DSSE envelope." };
  const opened = unseal(manifest, key);
  if ("problem" in opened) return opened;
  const statement = tryJson(opened.payload.toString());
  if (!isStatement(statement))
    return { problem: "What was signed is no in-toto statement with SHA-256 subjects." };
  const { manifestVersion } = statement.predicate;
  if (manifestVersion > MANIFEST_VERSION) {
    const message = `The manifest has manifestVersion ${manifestVersion}, and this Pickled reads ${MANIFEST_VERSION}. Upgrade Pickled.`;
    throw new InputError({ code: "newer-version", message });
  }
  return { statement };
}
