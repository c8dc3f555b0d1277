import { homedir } from "node:os";
import { join } from "node:path";
import { parseRecord, readIfPresent } from "@pickled/hub/internal";
import { InputError, isRecord, writeFileAtomic } from "@pickled/system/internal";
import { type Host, HUB_VARIABLES, type Registration } from "./registration.ts";

/** The user's own additions to an earlier entry stay, unless it was a remote server's. */
function mergeEntry(
  earlier: unknown,
  { program, args, variables }: Registration,
): Record<string, unknown> {
  const { env: earlierEnv, ...kept } =
    isRecord(earlier) && earlier.url === undefined ? earlier : {};
  const own = Object.entries(isRecord(earlierEnv) ? earlierEnv : {}).filter(
    ([name]) => !HUB_VARIABLES.includes(name),
  );
  const env = { ...Object.fromEntries(own), ...variables };
  return { ...kept, command: program, args, ...(Object.keys(env).length > 0 && { env }) };
}

/** Merges the server into Cursor's `mcp.json`, and returns that file's path. */
export async function registerWithCursor(registration: Registration, host: Host): Promise<string> {
  const root = registration.scope === "user" ? host.env.HOME || homedir() : host.cwd;
  const path = join(root, ".cursor", "mcp.json");
  const text = (await readIfPresent(path)) ?? "";
  const settings = text.trim() === "" ? {} : parseRecord(text);
  const servers = settings?.mcpServers ?? {};
  if (!settings || !isRecord(servers)) {
    const fault = settings
      ? `has an "mcpServers" that is no object`
      : "is no valid JSON object (look for a comment or a stray comma)";
    const message = `${path} ${fault}, so it was left as it is. Fix it, and install again.`;
    throw new InputError({ code: "damaged-file", message });
  }
  const { name } = registration;
  const entry = mergeEntry(Object.hasOwn(servers, name) ? servers[name] : undefined, registration);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2;
  const merged = { ...settings, mcpServers: { ...servers, [name]: entry } };
  const json = `${JSON.stringify(merged, null, indent)}\n`;
  const content = text.includes("\r\n") ? json.replaceAll("\n", "\r\n") : json;
  await writeFileAtomic({ path, content });
  return path;
}
