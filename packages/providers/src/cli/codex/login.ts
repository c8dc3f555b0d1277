import { lstat, readFile, realpath, symlink } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Project } from "@pickled/config";
import { saveLogin } from "@pickled/system/internal";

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

const readRefreshTime = async (path: string): Promise<number> =>
  Date.parse(JSON.parse(await readFile(path, "utf8")).last_refresh) || 0;

/** Where Codex put a renewed login in place of the link, hands it back, or says why it cannot. */
export async function keepRefreshedLogin(login: string, home: string): Promise<string | undefined> {
  const renewed = join(home, LOGIN_FILE);
  if (!(await lstat(renewed).catch(() => undefined))?.isFile()) return undefined;
  const [theirs = NaN, ours = NaN] = await Promise.all(
    [login, renewed].map((one) => readRefreshTime(one).catch(() => undefined)),
  );
  return ours > theirs ? saveLogin({ path: login, renewed }) : undefined;
}
