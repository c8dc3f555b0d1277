import { open } from "node:fs/promises";
import { dirname } from "node:path";
import {
  describeFileError,
  getMessage,
  InputError,
  makeFolders,
  PickledError,
  writeFileAtomic,
} from "@pickled/system/internal";

export function makePrivateFolder(path: string): void {
  try {
    makeFolders(path, 0o700);
  } catch (error) {
    const message = `Cannot create ${path}: ${describeFileError(error)}. Choose another folder.`;
    throw new InputError({ code: "file-unwritable", message });
  }
}

/**
 * Writes a private file that outlives a power cut: its bytes are flushed, and then its folder's
 * entry for it.
 */
export async function writeDurably(path: string, content: string | Buffer): Promise<void> {
  await writeFileAtomic({ path, content, mode: 0o600 });
  if (process.platform === "win32") return;
  const folder = await open(dirname(path));
  try {
    await folder.sync();
  } finally {
    await folder.close();
  }
}

/**
 * A fault in the hub's own files is not the caller's, and its paths are not for the caller to see.
 */
export function ownFault(error: unknown): never {
  throw error instanceof PickledError && error.code === "disk-full"
    ? error
    : new Error(getMessage(error));
}
