import { basename } from "node:path";
import { writeFileAtomic } from "@pickled/system/internal";
import { gateOf } from "../gate.ts";
import type { Receipt } from "../types.ts";
import type { Manifest } from "./envelope.ts";
import type { SigningKey } from "./keys.ts";
import { createManifest, toSubject } from "./statement.ts";

/** A saved receipt, and the key to sign it with. */
export interface SignReceiptOptions {
  key: SigningKey;
  receipt: Receipt;
  /** Where the receipt is saved. */
  file: string;
  /** The exact bytes of that file, its last line feed included. */
  content: string | Uint8Array;
  /** Pickled's version. */
  version: string;
}

/** Where a file's manifest goes: `questions.json` has `questions.manifest.json`. */
export function locateManifest({ file }: { file: string }): string {
  return `${file.replace(/\.json$/, "")}.manifest.json`;
}

/** Writes a manifest atomically. */
export async function writeManifest({
  path,
  manifest,
}: {
  path: string;
  manifest: Manifest;
}): Promise<void> {
  await writeFileAtomic({ path, content: `${JSON.stringify(manifest, null, 2)}\n` });
}

/** Writes a manifest of verdicts and ids, with no evidence, beside a receipt. Returns its path. */
export async function signReceipt({
  key,
  receipt,
  file,
  content,
  version,
}: SignReceiptOptions): Promise<string> {
  const { kind, status, runId, threshold, summary } = receipt;
  const verdicts = [...(receipt.questions ?? []), ...(receipt.builds ?? [])].flatMap((task) =>
    task.cells.map(({ coord, verdict, error }) => ({
      task: task.id,
      agent: coord.agent,
      context: coord.context,
      verdict: error === undefined ? verdict : "ERROR",
    })),
  );
  const outcomes = { gate: gateOf(receipt).outcome, baseline: receipt.comparison?.outcome };
  const claims = {
    kind,
    status,
    runId,
    shard: receipt.plan.shard,
    threshold,
    summary,
    ...outcomes,
    verdicts,
  };
  const subjects = [toSubject({ name: basename(file), content })];
  const path = locateManifest({ file });
  await writeManifest({
    path,
    manifest: createManifest({ key, kind: "receipt", subjects, claims, version }),
  });
  return path;
}
