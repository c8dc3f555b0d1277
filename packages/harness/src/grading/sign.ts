import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import {
  createManifest,
  locateManifest,
  nameWithin,
  type SigningKey,
  type Subject,
  writeManifest,
} from "@pickled/receipts/signing";
import { writeFileAtomic } from "@pickled/system/internal";
import type { HarnessReport } from "../types.ts";
import type { TraceOutcome } from "./batch.ts";
import type { Attestation, Graded } from "./grader.ts";
import { pack } from "./packed.ts";

interface SignOptions {
  key: SigningKey;
  /** The saved result, and its exact text, in parts. */
  file: string;
  content: Iterable<string>;
  slug: string;
  threshold?: number;
  version: string;
}

interface Input {
  role: "trace" | "traces" | "harness";
  path?: string;
  /** Each gives the next of its bytes. */
  parts: (() => Buffer)[];
}

function* unpack({ parts }: Input): Generator<Buffer> {
  for (const part of parts) yield part();
}

function digestParts(parts: Iterable<string | Buffer>): Subject["digest"] {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return { sha256: hash.digest("hex") };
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

async function readIfFile(path: string | undefined): Promise<Buffer | undefined> {
  if (path === undefined || !(await stat(path).catch(() => undefined))?.isFile()) return undefined;
  return readFile(path);
}

/**
 * Binds an input where it lies, if that is under the result's folder, and otherwise a copy beside
 * the result.
 */
async function bind(file: string, input: Input): Promise<Subject & { copy?: string }> {
  const { role, path } = input;
  const digest = digestParts(unpack(input));
  const saved = await readIfFile(path);
  const folder = dirname(file);
  const inPlace =
    path !== undefined &&
    saved !== undefined &&
    digestParts([saved]).sha256 === digest.sha256 &&
    (await nameWithin({ folder, path }));
  if (inPlace) return { name: inPlace, digest };
  // The digest in the name keeps a copy from replacing any other file.
  const extension = { harness: ".yml", traces: ".jsonl", trace: extname(path ?? "") || ".json" }[
    role
  ];
  const name = `${basename(file, extname(file))}.${role}-${digest.sha256.slice(0, 12)}${extension}`;
  const copy = join(folder, name);
  await writeFileAtomic({
    path: copy,
    content: unpack(input),
    mode: role === "harness" ? undefined : 0o600,
  });
  return { name, digest, copy };
}

/** A harness is read without its BOM and CRLF, but the file is bound as it was saved. */
async function readDefinition({ definition, definitionFile: path }: Graded): Promise<Input> {
  const saved = await readIfFile(path);
  const isSame = saved && new TextDecoder().decode(saved).replace(/\r\n?/g, "\n") === definition;
  return { role: "harness", path, parts: [() => (isSame ? saved : Buffer.from(definition))] };
}

/** Gathers what was graded, and signs it with the result. */
export class RunSigner {
  /** A run that is a whole file has its bytes, and one of many in a file its line in `#lines`. */
  readonly #runs: { claims: Record<string, unknown>; input?: Input; line?: number }[] = [];
  readonly #lines: Input["parts"] = [];
  #graded: Graded | undefined;

  add({ entry, graded, result }: TraceOutcome): void {
    this.#graded ??= graded;
    if (!graded || "refused" in entry) {
      this.#runs.push({ claims: { trace: result.label } });
      return;
    }
    const claims = describeRun(result.label, graded.report);
    if (entry.label === entry.file || entry.label === "standard input") {
      const path = entry.file === "-" ? undefined : entry.file;
      this.#runs.push({ claims, input: { role: "trace", path, parts: [pack(entry.text())] } });
    } else this.#runs.push({ claims, line: this.#lines.push(pack(`${entry.text()}\n`)) });
  }

  /** Writes the manifest, and whatever `verify` needs beside it. Returns the paths written. */
  async sign(options: SignOptions): Promise<{ manifestPath: string; copies: string[] }> {
    const { key, file, content, slug, threshold, version } = options;
    const bound = new Map<string, Subject & { copy?: string }>();
    const add = async (input: Input): Promise<string> => {
      const subject = await bind(file, input);
      bound.set(subject.name, subject);
      return subject.name;
    };
    const joined = this.#lines.length > 0 && (await add({ role: "traces", parts: this.#lines }));
    const runs: Record<string, unknown>[] = [];
    for (const { claims, input, line } of this.#runs) {
      if (!input && !line) runs.push({ ...claims, harness: slug, passed: false, refused: true });
      else runs.push({ ...claims, trace: input ? await add(input) : `${joined}:${line}` });
    }
    if (this.#graded) await add(await readDefinition(this.#graded));

    const inputs = [...bound.values()];
    const subjects = [
      { name: basename(file), digest: digestParts(content) },
      ...inputs.map(({ name, digest }) => ({ name, digest })),
    ];
    const claims = { statementsSha256: this.#graded?.statementsSha256, threshold, runs };
    const manifest = createManifest({ key, kind: "harness-run", subjects, claims, version });
    const manifestPath = locateManifest({ file });
    await writeManifest({ path: manifestPath, manifest });
    return { manifestPath, copies: inputs.flatMap(({ copy }) => copy ?? []) };
  }
}

/** Saves a hub's manifest with the files that it binds, in a folder named for its run. */
export async function saveAttestation(dir: string, attestation: Attestation): Promise<string> {
  const { runId, manifest, files } = attestation;
  for (const [name, content] of Object.entries(files))
    await writeFileAtomic({ path: join(dir, runId, name), content, mode: 0o600 });
  const path = join(dir, runId, "manifest.json");
  await writeManifest({ path, manifest });
  return path;
}
