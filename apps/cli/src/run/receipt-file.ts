import { constants } from "node:fs";
import { access, mkdir, stat } from "node:fs/promises";
import { dirname } from "node:path";
import type { Receipt } from "@pickled/receipts";
import { renderReceipt } from "@pickled/receipts";
import { describeFileError, writeFileAtomic } from "@pickled/system/internal";
import { badFlag } from "../flags.ts";
import { endLine, note } from "../output.ts";
import { version } from "../version.ts";

/** Refuses a path that cannot be written now, rather than after the run is paid for. */
export async function checkWritable(path: string): Promise<void> {
  try {
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
    if (existing === undefined) await mkdir(dirname(path), { recursive: true });
    await access(existing && !existing.isFile() ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw badFlag(`Cannot write ${path}: ${describeFileError(error)}. Choose another path.`);
  }
}

interface ReceiptFileOptions {
  file: string | undefined;
  verbose?: boolean;
  /** The private key's path. */
  sign?: string;
}

/** A plan or a shard has its own name, so that it never replaces a whole run's receipt. */
function defaultName({ kind, status, plan: { shard } }: Receipt): string {
  const part = shard ? `.shard-${shard.index}-of-${shard.count}` : "";
  return `${kind}${part}.${status === "planned" ? "plan" : "result"}.json`;
}

/** Checks the file and the key at once, and returns the function that writes the receipt and its manifest. */
export async function receiptWriter({
  file,
  verbose,
  sign,
}: ReceiptFileOptions): Promise<(receipt: Receipt) => Promise<void>> {
  const save = async (receipt: Receipt, path: string): Promise<string> => {
    const content = endLine(await renderReceipt({ receipt, format: "json", verbose }));
    await writeFileAtomic({ path, content });
    return content;
  };
  if (file !== undefined) await checkWritable(file);
  if (sign === undefined) {
    return async (receipt) => {
      if (file !== undefined) await save(receipt, file);
    };
  }

  const { checkResultFile, loadSigningKey, manifestPathOf, signReceipt } = await import(
    "@pickled/receipts/signing"
  );
  const key = await loadSigningKey({ path: sign });
  if (file !== undefined) await checkResultFile({ file, inputs: [sign], signed: true });
  await checkWritable(manifestPathOf({ file: file ?? "result.json" }));
  return async (receipt) => {
    const path = file ?? defaultName(receipt);
    const content = await save(receipt, path);
    if (file === undefined) note(`Receipt: ${path}`);
    note(`Signed manifest: ${await signReceipt({ key, receipt, file: path, content, version })}`);
  };
}
