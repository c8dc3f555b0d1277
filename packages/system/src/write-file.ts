import { access, constants, mkdir, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { describeFileError, InputError } from "./errors.ts";

export interface WriteOptions {
  path: string;
  content: string | Buffer;
  mode?: number;
}

function unwritable(path: string, error: unknown): InputError {
  const message = `Cannot write ${path}: ${describeFileError(error)}. Choose another path.`;
  return new InputError({ code: "file-unwritable", message, cause: error });
}

/** Refuses a path that cannot be written now, rather than after a run is paid for. */
export async function checkWritable(path: string): Promise<void> {
  try {
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
    if (existing === undefined) await mkdir(dirname(path), { recursive: true });
    await access(existing && !existing.isFile() ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw unwritable(path, error);
  }
}

/** Writes the whole file or nothing, and creates its folder. */
export async function writeFileAtomic({ path, content, mode }: WriteOptions): Promise<void> {
  try {
    const existing = await stat(path).catch(() => undefined);
    // A rename would replace /dev/stdout or a named pipe instead of writing to it.
    if (existing && !existing.isFile()) return await writeFile(path, content);
    await mkdir(dirname(path), { recursive: true });
    const { default: write } = await import("write-file-atomic");
    await write(path, content, { mode });
  } catch (error) {
    throw unwritable(path, error);
  }
}
