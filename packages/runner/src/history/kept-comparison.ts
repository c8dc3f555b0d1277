import { readFile } from "node:fs/promises";
import type { Receipt } from "@pickled/receipts";
import { type RunHeader, runFiles } from "@pickled/receipts/journal";
import { asRecord, tryJson, writeFileAtomic } from "@pickled/system/internal";

type Judgement = Pick<Receipt, "comparison" | "fixes">;

/** Keeps a run's comparison with its git ref, so that a later report gives the same verdict. */
export function keepComparison(
  projectDir: string,
  { id, openedAt }: RunHeader,
  judgement: Judgement,
): Promise<void> {
  const content = JSON.stringify({ openedAt, judgement });
  return writeFileAtomic({ path: runFiles(projectDir, id).comparison, content, mode: 0o600 });
}

/** Empty where the run had none, or has been resumed since without one. */
export async function readComparison(
  projectDir: string,
  { id, openedAt }: RunHeader,
): Promise<Judgement> {
  const text = await readFile(runFiles(projectDir, id).comparison, "utf8").catch(() => "");
  const kept = asRecord(tryJson(text));
  return kept.openedAt === openedAt ? asRecord(kept.judgement) : {};
}
