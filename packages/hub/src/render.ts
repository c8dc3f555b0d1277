import { terminalText } from "@pickled/system/internal";
import type { SettingsSummary } from "./client/settings.ts";
import type { ApiKey } from "./server/api-keys.ts";

function columns(rows: string[][]): string {
  const width = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const line = (row: string[]): string =>
    row.map((cell, column) => cell.padEnd(width(column))).join("  ");
  return terminalText(rows.map((row) => line(row).trimEnd()).join("\n"));
}

export function renderApiKeys(keys: ApiKey[]): string {
  if (keys.length === 0)
    return "No keys yet. Make one with: pickled hub key create <name> --data <dir>";
  const rows = keys.map((key) => [
    key.name,
    key.id,
    key.createdAt,
    key.revokedAt ? `revoked ${key.revokedAt}` : "active",
  ]);
  return columns([["NAME", "ID", "CREATED", "STATUS"], ...rows]);
}

export function renderSettings({
  file,
  hub,
  pinnedKey,
  apiKey,
  apiKeySource,
}: SettingsSummary): string {
  return columns([
    ["File:", file],
    ["Hub:", hub ?? "none: PICKLED_BASE_URL is not set, so all stays local"],
    ["Key:", apiKey ? `${apiKey} (from ${apiKeySource})` : "none"],
    ...(hub ? [["Hub's public key:", pinnedKey ?? "not pinned yet"]] : []),
  ]);
}
