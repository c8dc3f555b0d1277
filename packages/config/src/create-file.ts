import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { describeFileError, errnoOf, InputError } from "@pickled/system/internal";

/** Writes a file only where there is none, and says whether it did. */
export async function createFile(
  path: string,
  content: string | Buffer,
  mode?: number,
): Promise<boolean> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content, { flag: "wx", mode });
    return true;
  } catch (error) {
    if (errnoOf(error) === "EEXIST" && (error as NodeJS.ErrnoException).syscall !== "mkdir")
      return false;
    const message = `Cannot write ${path}: ${describeFileError(error)}. Choose another folder.`;
    throw new InputError({ code: "file-unwritable", message });
  }
}
