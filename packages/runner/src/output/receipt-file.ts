import { type Receipt, renderReceipt } from "@pickled/receipts";
import { checkWritable, writeFileAtomic } from "@pickled/system/internal";
import type { Emit } from "../redactor.ts";
import { PICKLED_VERSION as version } from "../version.ts";

/** Where a receipt goes, and how. */
export interface ReceiptFileOptions {
  /** With none, only a signed receipt is saved, as `questions.result.json` or the like. */
  file?: string;
  /** Keeps the evidence. Without it, the file is CI-safe. */
  verbose?: boolean;
  /** The path of a private key, with which a manifest beside the receipt is signed. */
  signingKey?: string;
  onEvent?: Emit;
}

export type SaveReceipt = (receipt: Receipt) => Promise<void>;

/** A plan or a shard has its own name, so that it never replaces a whole run's receipt. */
function nameReceipt({ kind, status, plan: { shard } }: Receipt): string {
  const part = shard ? `.shard-${shard.index}-of-${shard.count}` : "";
  return `${kind}${part}.${status === "planned" ? "plan" : "result"}.json`;
}

export async function prepareReceiptFile(options: ReceiptFileOptions): Promise<SaveReceipt> {
  const { file, verbose, signingKey, onEvent } = options;
  async function save(receipt: Receipt, path: string): Promise<string> {
    const content = await renderReceipt({ receipt, format: "json", verbose });
    await writeFileAtomic({ path, content });
    return content;
  }
  if (file !== undefined) await checkWritable(file);
  if (signingKey === undefined) {
    return async (receipt) => {
      if (file !== undefined) await save(receipt, file);
    };
  }

  const signing = await import("@pickled/receipts/signing");
  const key = await signing.loadSigningKey({ path: signingKey });
  if (file !== undefined)
    await signing.checkResultFile({ file, inputs: [signingKey], signed: true });
  await checkWritable(signing.manifestPathOf({ file: file ?? "result.json" }));
  return async (receipt) => {
    const path = file ?? nameReceipt(receipt);
    const content = await save(receipt, path);
    if (file === undefined) onEvent?.({ type: "notice", message: `Receipt: ${path}` });
    const manifest = await signing.signReceipt({ key, receipt, file: path, content, version });
    onEvent?.({ type: "notice", message: `Signed manifest: ${manifest}` });
  };
}
