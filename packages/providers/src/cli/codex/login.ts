import { lstat, readFile, realpath, symlink } from "node:fs/promises";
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

/** Where Codex put a renewed login in place of the link, hands it back to the user. */
export async function keepRefreshedLogin(login: string, home: string): Promise<void> {
  const path = join(home, LOGIN_FILE);
  if (!(await lstat(path).catch(() => undefined))?.isFile()) return;
  const [theirs, ours] = await Promise.all(
    [login, path].map((one) => readLogin(one).catch(() => undefined)),
  );
  if (theirs && ours && ours.refreshedAt > theirs.refreshedAt) {
    await writeFileAtomic({ path: login, content: ours.content, mode: 0o600 });
  }
}
