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

/** Checks the file and the key at once, and returns the function that writes the receipt and its manifest. */
export async function receiptWriter({
  file,
  verbose,
  sign,
}: ReceiptFileOptions): Promise<(receipt: Receipt) => Promise<void>> {
  if (file === undefined) {
    if (sign !== undefined) throw badFlag("--sign needs --output, as the manifest is written beside the receipt.");
    return async () => {};
  }
  await checkWritable(file);
  const signing = sign === undefined ? undefined : await import("@pickled/receipts/signing");
  const key = sign === undefined ? undefined : await signing?.loadSigningKey({ path: sign });
  return async (receipt) => {
    const content = endLine(await renderReceipt({ receipt, format: "json", verbose }));
    await writeFileAtomic({ path: file, content });
    if (signing && key) note(`Signed manifest: ${await signing.signReceipt({ key, receipt, file, content, version })}`);
  };
}
