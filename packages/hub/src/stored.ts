import { readFile } from "node:fs/promises";
import {
  describeFileError,
  getErrno,
  InputError,
  isRecord,
  tryJson,
} from "@pickled/system/internal";

/** The version of every file that the hub and its client store. */
export const STORED_VERSION = 1;

/** One row of `GET /v1/runs`. It is not signed: fetch the run to rely on it. */
export interface ListedRun {
  id: string;
  status: "queued" | "running" | "completed" | "failed";
  harness: string;
  passed?: boolean;
  /** When it ended, or else when it was accepted. */
  updatedAt: string;
}

/** One page of a key's runs, and how many it has in all. */
export interface RunList {
  runs: ListedRun[];
  total: number;
}

export function parseRecord(text: string): Record<string, unknown> | undefined {
  const value = tryJson(text);
  return isRecord(value) ? value : undefined;
}

/**
 * Parses a stored JSON object, and refuses a damaged or newer one by name. It never quotes the
 * text.
 */
export function parseStored(text: string, path: string): Record<string, unknown> {
  const record = parseRecord(text);
  if (!record)
    throw new InputError({
      code: "damaged-file",
      message: `${path} is no JSON object. Fix or delete it.`,
    });
  if (Number(record.version) > STORED_VERSION) {
    const message =
      `${path} has version ${record.version}, and this Pickled reads ${STORED_VERSION}. ` +
      "Upgrade Pickled.";
    throw new InputError({ code: "newer-version", message });
  }
  return record;
}

export async function readIfPresent(path: string): Promise<string | undefined> {
  try {
    return new TextDecoder().decode(await readFile(path));
  } catch (error) {
    if (getErrno(error) === "ENOENT") return undefined;
    throw new InputError({
      code: "file-unreadable",
      message: `Cannot read ${path}: ${describeFileError(error)}.`,
    });
  }
}
