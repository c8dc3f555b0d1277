import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import {
  describeFileError,
  getErrno,
  hashValue,
  InputError,
  readTextFile,
  tryJson,
} from "@pickled/system/internal";
import { isManifest } from "./envelope.ts";
import type { PublicKey } from "./keys.ts";
import { openManifest, type Statement, type Subject } from "./statement.ts";

/** What was found for one file. */
export interface SubjectCheck {
  /** The manifest's name for it. Left out for a given file that the manifest does not bind. */
  name?: string;
  path: string;
  /** Its bytes are not the signed ones, but it reads as the very trace that a hub signed. */
  sameTrace?: true;
  /** The list may grow. */
  status: "matches" | "differs" | "missing" | "unreadable" | "outside" | "unbound";
}

/** Whether a manifest holds, and why not. */
export interface Verification {
  verified: boolean;
  keyId: string;
  /** Why the signature does not hold. Nothing else was then read. */
  signatureProblem?: string;
  statement?: Statement;
  subjects: SubjectCheck[];
}

/** A manifest file, and what to check it against. */
export interface VerifyOptions {
  path: string;
  key: PublicKey;
  /** Files that were moved or renamed. Other subjects are read beside the manifest. */
  subjects?: string[];
}

const MAX_MANIFEST_BYTES = 64 * 2 ** 20;

async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

const leavesFolder = (name: string): boolean =>
  isAbsolute(name) || name.split(/[\\/]/).includes("..");

/** The name by which a manifest in `folder` binds a file. Nothing if it really lies outside. */
export async function nameWithin({
  folder,
  path,
}: {
  folder: string;
  path: string;
}): Promise<string | undefined> {
  const name = relative(await realpath(folder), await realpath(path));
  return leavesFolder(name) ? undefined : name.split(sep).join("/");
}

async function checkBeside(folder: string, { name, digest }: Subject): Promise<SubjectCheck> {
  if (leavesFolder(name)) return { name, path: name, status: "outside" };
  const path = join(folder, name);
  try {
    if ((await nameWithin({ folder, path })) === undefined)
      return { name, path, status: "outside" };
    // Opening a named pipe would wait for ever.
    if (!(await stat(path)).isFile()) return { name, path, status: "unreadable" };
    return { name, path, status: (await hashFile(path)) === digest.sha256 ? "matches" : "differs" };
  } catch (error) {
    return { name, path, status: getErrno(error) === "ENOENT" ? "missing" : "unreadable" };
  }
}

/** A file with a subject's name is held to that subject, so that two cannot trade places. */
async function checkGiven(path: string, subjects: Subject[]): Promise<SubjectCheck[]> {
  const digest = await hashFile(path).catch((error: unknown) => {
    const message = `Cannot read ${path}: ${describeFileError(error)}. Check the path.`;
    throw new InputError({ code: "file-unreadable", message });
  });
  const namesakes = subjects.filter(({ name }) => basename(name) === basename(path));
  const candidates = namesakes.length > 0 || subjects.length > 1 ? namesakes : subjects;
  const equal = (candidates.length > 0 ? candidates : subjects).filter(
    (subject) => subject.digest.sha256 === digest,
  );
  if (equal.length > 0) return equal.map(({ name }) => ({ name, path, status: "matches" }));
  return [
    candidates[0]
      ? { name: candidates[0].name, path, status: "differs" }
      : { path, status: "unbound" },
  ];
}

/** A hub signs a trace's JSON value: as the client read it from a file, or as it was posted. */
async function holdsTrace(path: string, { digest }: Subject): Promise<boolean> {
  const { readTraces } = await import("@pickled/trace");
  for await (const entry of readTraces({ paths: [path] })) {
    if ("refused" in entry) continue;
    if (hashValue(entry.trace) === digest.sha256) return true;
    const text = entry.text().trim();
    const posted = tryJson(text) ?? text.split(/\s*\n\s*/).map(tryJson);
    if (hashValue(posted) === digest.sha256) return true;
  }
  return false;
}

/** Checks a manifest's signature, then the exact bytes of every subject. Only bad input throws. */
export async function verifyManifest({
  path,
  key,
  subjects: given = [],
}: VerifyOptions): Promise<Verification> {
  const manifest = tryJson(await readTextFile({ path, maxBytes: MAX_MANIFEST_BYTES }));
  if (!isManifest(manifest)) {
    const message = `${path} is damaged or is not a manifest: it is no DSSE envelope. Give the ".manifest.json" file that --sign wrote.`;
    throw new InputError({ code: "not-a-manifest", message });
  }
  const opened = openManifest({ manifest, key });
  if ("problem" in opened)
    return { verified: false, keyId: key.id, signatureProblem: opened.problem, subjects: [] };

  const { statement } = opened;
  const subjects: SubjectCheck[] = [];
  const isHubs = statement.predicate.submittedBy !== undefined;
  const sent = isHubs && statement.subject.find(({ name }) => name === "trace.json");
  for (const file of given) {
    const checks = await checkGiven(file, statement.subject);
    const isSent = sent && checks[0]?.status !== "matches" && (await holdsTrace(file, sent));
    if (isSent) subjects.push({ name: sent.name, path: file, status: "matches", sameTrace: true });
    else subjects.push(...checks);
  }
  const checked = new Set(subjects.map(({ name }) => name));
  for (const subject of statement.subject) {
    if (!checked.has(subject.name)) subjects.push(await checkBeside(dirname(path), subject));
  }
  return {
    verified: subjects.every(({ status }) => status === "matches"),
    keyId: key.id,
    statement,
    subjects,
  };
}
