import { lstat, readFile, realpath, symlink, truncate, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Project } from "@pickled/config";
import { writeFileAtomic } from "@pickled/system/internal";

const LOGIN_FILE = "auth.json";

/** The user's own login file, where there is one. */
export function findLogin({ env }: Project): Promise<string | undefined> {
  const home = env.CODEX_HOME || join(env.HOME ?? homedir(), ".codex");
  return realpath(join(home, LOGIN_FILE)).catch(() => undefined);
}

/** A link, since a refresh token works once: a copy would log the user out when Codex renews it. */
export function linkLogin(login: string, home: string): Promise<void> {
  return symlink(login, join(home, LOGIN_FILE));
}

async function readLogin(path: string): Promise<{ content: string; refreshedAt: number }> {
  const content = await readFile(path, "utf8");
  return { content, refreshedAt: Date.parse(JSON.parse(content).last_refresh) || 0 };
}

/** The old token is spent, so on a full disk the new one takes the old one's own blocks. */
async function overwriteLogin(path: string, renewed: string, old: string): Promise<void> {
  const overwrite = async (content: string): Promise<void> => {
    await writeFile(path, content, { flag: "r+" });
    await truncate(path, Buffer.byteLength(content));
  };
  // A failure must not cost the paid answer. Codex's next call then says to log in again.
  await overwrite(renewed).catch(() => overwrite(old).catch(() => {}));
}

/** Where Codex put a renewed login in place of the link, hands it back to the user. */
export async function keepRefreshedLogin(login: string, home: string): Promise<void> {
  const path = join(home, LOGIN_FILE);
  if (!(await lstat(path).catch(() => undefined))?.isFile()) return;
  const [theirs, ours] = await Promise.all(
    [login, path].map((one) => readLogin(one).catch(() => undefined)),
  );
  if (theirs && ours && ours.refreshedAt > theirs.refreshedAt) {
    await writeFileAtomic({ path: login, content: ours.content, mode: 0o600 }).catch(() =>
      overwriteLogin(login, ours.content, theirs.content),
    );
  }
}
