import { tmpdir } from "node:os";
import { findProgram, supervise, tryJson } from "@pickled/system/internal";
import type { Variables } from "../variables.ts";

interface ListedModel {
  slug: string;
  visibility: string;
  priority: number;
  /** Set for a model that is being retired. */
  upgrade?: unknown;
}

/** The installed Codex's first choice, from the catalogue inside it. Logins lose older models. */
export async function findCodexModel({ env }: Variables): Promise<string | undefined> {
  const program = findProgram("codex", env.PATH);
  if (program === undefined) return undefined;
  const { stdout } = await supervise({
    program,
    args: ["debug", "models", "--bundled"],
    cwd: tmpdir(),
    env,
    timeoutMs: 20_000,
    maxOutputBytes: 16 * 2 ** 20,
  });
  const listed: ListedModel[] = [Object(tryJson(stdout)).models ?? []].flat();
  return listed
    .filter((one) => one.visibility === "list" && !one.upgrade && /^[\w.-]+$/.test(one.slug))
    .sort((left, right) => left.priority - right.priority)[0]?.slug;
}
