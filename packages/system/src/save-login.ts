import { randomUUID } from "node:crypto";
import { chmod, readFile, rename, truncate, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describeFileError } from "./errors.ts";
import { createFile, writeFileAtomic } from "./write-file.ts";

interface LoginFiles {
  /** The user's own file. */
  path: string;
  /** The agent CLI's copy, in which it renewed its tokens. It may be moved. */
  renewed: string;
}

const MODE = 0o600;

/** On a full disk, the new login takes the old one's own blocks. */
async function overwrite(path: string, content: Buffer): Promise<void> {
  const put = async (bytes: Buffer): Promise<void> => {
    await writeFile(path, bytes, { flag: "r+" });
    await truncate(path, bytes.length);
  };
  const old = await readFile(path);
  await put(content).catch(async (error) => {
    await put(old);
    throw error;
  });
}

/**
 * Hands a renewed login back to the user, whose old tokens are spent. A failure must not cost the
 * paid answer, so this never rejects: it resolves to a warning.
 */
export async function saveLogin({ path, renewed }: LoginFiles): Promise<string | undefined> {
  const spare = join(tmpdir(), `renewed-login-${randomUUID()}.json`);
  const moveTo = (target: string): Promise<void> =>
    chmod(renewed, MODE).then(() => rename(renewed, target));
  const copy = async (target: string) => ({
    path: target,
    content: await readFile(renewed),
    mode: MODE,
  });
  try {
    await copy(path)
      .then(writeFileAtomic)
      .catch(() => moveTo(path))
      .catch(async () => overwrite(path, await readFile(renewed)));
    return undefined;
  } catch (error) {
    const fix = await moveTo(spare)
      .catch(() => copy(spare).then(createFile))
      .then(
        () => `Put that right and move ${spare} there, or log in again.`,
        () => "Put that right, and log in again.",
      );
    return (
      `An agent CLI renewed its login, so the old one no longer works, but ${path} could not ` +
      `be written: ${describeFileError(error)}. ${fix}`
    );
  }
}
