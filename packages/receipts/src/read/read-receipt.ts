import { InputError, isRecord, readTextFile } from "@pickled/system/internal";
import { gateOf } from "../gate.ts";
import type { Receipt } from "../types.ts";
import { completeReceipt, upgradeReceipt } from "./upgrade.ts";

const RECEIPT_VERSION = 1;
const MAX_BYTES = 256 * 2 ** 20;
const MAX_DEPTH = 500;
const HOW_TO_GET_ONE =
  "Give a file that check or build wrote with --output, or that ci wrote in its report folder.";

function invalid(label: string, problem: string): InputError {
  const message = `${label} is not a receipt: ${problem}. ${HOW_TO_GET_ONE}`;
  return new InputError({ code: "bad-receipt", message });
}

function parseJson(text: string, label: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    if (text.trim() === "") throw invalid(label, "it is empty");
    // The parser's own message quotes the file, which may hold answers.
    const offset = /position (\d+)/.exec(String(error))?.[1];
    const line = offset && text.slice(0, text.search(/\S/) + Number(offset)).split("\n").length;
    const isCutShort = /^\s*\{/.test(text) && !text.trimEnd().endsWith("}");
    const hint = isCutShort ? ", and may be cut short" : "";
    throw invalid(label, `it is not valid JSON${line ? ` at line ${line}` : ""}${hint}`);
  }
}

function isTooDeep(value: unknown, depth = 0): boolean {
  if (value === null || typeof value !== "object") return false;
  return depth > MAX_DEPTH || Object.values(value).some((item) => isTooDeep(item, depth + 1));
}

async function parseReceipt(text: string, label: string): Promise<Receipt> {
  const parsed = parseJson(text, label);
  if (!isRecord(parsed)) throw invalid(label, "it holds no JSON object");
  const version = parsed.receiptVersion;
  if (Number(version) > RECEIPT_VERSION) {
    const message = `${label} has receiptVersion ${Number(version)}, and this Pickled reads up to ${RECEIPT_VERSION}. Upgrade Pickled to open it.`;
    throw new InputError({ code: "receipt-too-new", message });
  }
  if (version !== undefined && version !== RECEIPT_VERSION) {
    throw invalid(label, `its receiptVersion must be the number ${RECEIPT_VERSION}`);
  }
  if (isTooDeep(parsed)) throw invalid(label, `it is nested more than ${MAX_DEPTH} levels deep`);

  const fields = version === undefined ? upgradeReceipt(parsed) : parsed;
  const { schemaProblem } = await import("./validate.ts");
  const problem = schemaProblem(fields);
  if (problem !== undefined) throw invalid(label, problem);
  const receipt = fields as unknown as Receipt;
  const { kind, summary, status } = receipt;
  if (receipt[kind] === undefined && summary.total > 0 && status !== "planned")
    throw invalid(label, `it has no "${kind}"`);
  return { ...completeReceipt(receipt), gate: gateOf(receipt) };
}

/**
 * Opens a receipt of this or an earlier Pickled, of 256 MiB at most. Unknown fields are ignored. A
 * file that is no receipt, or is of a newer version, throws an `InputError`.
 */
export async function readReceipt({ path }: { path: string }): Promise<Receipt> {
  return parseReceipt(await readTextFile({ path, maxBytes: MAX_BYTES }), path);
}
