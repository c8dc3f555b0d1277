import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { isSecretName } from "@pickled/config/internal";
import { asRecord, isRecord, type NamedSecret, tryJson } from "@pickled/system/internal";

// An agent CLI has keys of its own, which neither the config nor the environment shows.

const PRINTED_KEYS = "printed-keys";

const dropScheme = (value: string): string => value.trim().replace(/^(bearer|basic) +/i, "");

/** `Name: value` lines as a mapping. */
export const splitHeaders = (lines: string): Record<string, string> =>
  Object.fromEntries([...lines.matchAll(/^(.*?):(.*)$/gm)].map(([, name, one]) => [name, one]));

/** The values among some settings that no output may show. */
export function listSecretSettings(settings: unknown, isHeader = false): NamedSecret[] {
  return Object.entries(asRecord(settings)).flatMap(([name, value]) => {
    const holdsHeaders = /headers$/i.test(name);
    if (typeof value !== "string") return listSecretSettings(value, holdsHeaders);
    if (holdsHeaders) return listSecretSettings(splitHeaders(value), true);
    const password = /^\w+:\/\/[^/:@]*:([^/@]+)@/.exec(value)?.[1];
    if (password) return { name: "password", value: password };
    return isHeader || isSecretName(name) ? { name, value: dropScheme(value) } : [];
  });
}

const readText = (path: string): Promise<string> => readFile(path, "utf8").catch(() => "");

export const readStoredLogin = async (path: string): Promise<unknown> =>
  tryJson(await readText(path));

/** A shell line that runs a key's helper and notes what it prints, as each key may be new. */
export function noteOutput(command: string, folder: string): string {
  const file = `'${join(folder, PRINTED_KEYS).replaceAll("'", "'\\''")}'`;
  return `key=$(\n${command}\n) && printf '%s\\0' "$key" >>${file} && printf '%s\\n' "$key"`;
}

/** What the helpers printed during one session. */
export async function readPrintedKeys(folder: string): Promise<NamedSecret[]> {
  return (await readText(join(folder, PRINTED_KEYS))).split("\0").flatMap((printed) => {
    const json = tryJson(printed);
    if (isRecord(json)) return listSecretSettings(json);
    return printed.split("\n").map((line) => ({ name: "key", value: dropScheme(line) }));
  });
}
