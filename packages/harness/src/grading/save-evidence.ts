import { readFile, stat } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import {
  createManifest,
  manifestPathOf,
  nameWithin,
  type SigningKey,
  type Subject,
  subjectOf,
  writeManifest,
} from "@pickled/receipts/signing";
import { sha256, writeFileAtomic } from "@pickled/system/internal";
import type { HarnessReport } from "../types.ts";
import type { FileOutcome } from "./grade-files.ts";
import type { Graded } from "./grader.ts";

interface SignRunOptions {
  key: SigningKey;
  /** The saved result, and its exact text. */
  file: string;
  content: string;
  slug: string;
  outcomes: FileOutcome[];
  version: string;
}

interface Input {
  role: "trace" | "harness";
  path: string | undefined;
  bytes: Buffer;
}

/** What a manifest says of one trace: verdicts, and no evidence. */
export function describeRun(trace: string, report: HarnessReport): Record<string, unknown> {
  return {
    trace,
    harness: report.harness,
    harnessVersion: report.harnessVersion,
    passed: report.passed,
    checks: report.checks.map(({ id, status }) => ({ id, status })),
    replay: report.replay?.verdict,
    replayModel: report.replay?.model,
  };
}

async function bytesOfFile(path: string | undefined): Promise<Buffer | undefined> {
  if (path === undefined || !(await stat(path).catch(() => undefined))?.isFile()) return undefined;
  return readFile(path);
}

/** Binds an input where it lies, if that is under the result's folder, and otherwise a copy beside the result. */
async function bind(
  file: string,
  { role, path, bytes }: Input,
): Promise<Subject & { copy?: string }> {
  const folder = dirname(file);
  const inPlace =
    path !== undefined &&
    (await bytesOfFile(path))?.equals(bytes) &&
    (await nameWithin({ folder, path }));
  if (inPlace) return subjectOf({ name: inPlace, content: bytes });
  // The digest in the name keeps a copy from replacing any other file.
  const extension = role === "harness" ? ".yml" : extname(path ?? "") || ".json";
  const name = `${basename(file, extname(file))}.${role}-${sha256(bytes).slice(0, 12)}${extension}`;
  const copy = join(folder, name);
  await writeFileAtomic({ path: copy, content: bytes, mode: role === "trace" ? 0o600 : undefined });
  return { ...subjectOf({ name, content: bytes }), copy };
}

/** A harness is read without its BOM and CRLF, but the file is bound as it was saved. */
async function definitionInput({ definition, definitionFile: path }: Graded): Promise<Input> {
  const saved = await bytesOfFile(path);
  const isSame = saved && new TextDecoder().decode(saved).replace(/\r\n?/g, "\n") === definition;
  return { role: "harness", path, bytes: isSame ? saved : Buffer.from(definition) };
}

/** Writes the manifest of a harness run, and whatever `verify` needs beside it. Returns the paths written. */
export async function signRun(
  options: SignRunOptions,
): Promise<{ manifestPath: string; copies: string[] }> {
  const { key, file, content, slug, outcomes, version } = options;
  const bound = new Map<string, Subject & { copy?: string }>();
  const add = async (input: Input): Promise<string> => {
    const subject = await bind(file, input);
    bound.set(subject.name, subject);
    return subject.name;
  };
  const runs: Record<string, unknown>[] = [];
  let statementsSha256: string | undefined;
  for (const outcome of outcomes) {
    if ("graded" in outcome && outcome.bytes) {
      const trace = await add({ role: "trace", path: outcome.path, bytes: outcome.bytes });
      await add(await definitionInput(outcome.graded));
      runs.push(describeRun(trace, outcome.graded.report));
      statementsSha256 = outcome.graded.statementsSha256;
    } else runs.push({ trace: outcome.label, harness: slug, passed: false, refused: true });
  }

  const inputs = [...bound.values()];
  const subjects = [
    subjectOf({ name: basename(file), content }),
    ...inputs.map(({ name, digest }) => ({ name, digest })),
  ];
  const manifest = createManifest({
    key,
    kind: "harness-run",
    subjects,
    claims: { statementsSha256, runs },
    version,
  });
  const manifestPath = manifestPathOf({ file });
  await writeManifest({ path: manifestPath, manifest });
  return { manifestPath, copies: inputs.flatMap(({ copy }) => copy ?? []) };
}

/** Saves each of a hub's manifests with the files that it binds, in a folder named for its run. Returns their paths. */
export async function saveAttestations({
  dir,
  outcomes,
}: {
  dir: string;
  outcomes: FileOutcome[];
}): Promise<string[]> {
  const attestations = outcomes.flatMap(
    (outcome) => ("graded" in outcome && outcome.graded.attestation) || [],
  );
  const paths: string[] = [];
  for (const { runId, manifest, files } of attestations) {
    for (const [name, content] of Object.entries(files)) {
      await writeFileAtomic({ path: join(dir, runId, name), content, mode: 0o600 });
    }
    const path = join(dir, runId, "manifest.json");
    await writeManifest({ path, manifest });
    paths.push(path);
  }
  return paths;
}
