import { renderTerminalSections, type Table } from "@pickled/system/internal";
import type { SettingsSummary } from "./client/settings.ts";
import type { ApiKey } from "./server/api-keys.ts";

const renderTable = (table: Table): string => renderTerminalSections([{ blocks: [{ table }] }]);

export function renderApiKeys(keys: ApiKey[]): string {
  if (keys.length === 0)
    return "No keys yet. Make one with: pickled hub key create <name> --data <dir>";
  const rows = keys.map((key) => [
    key.name,
    key.id,
    key.createdAt,
    key.revokedAt ? `revoked ${key.revokedAt}` : "active",
  ]);
  return renderTable({ head: ["NAME", "ID", "CREATED", "STATUS"], rows });
}

export function renderSettings({
  file,
  hub,
  pinnedKey,
  apiKey,
  apiKeySource,
}: SettingsSummary): string {
  const rows = [
    ["File:", file],
    ["Hub:", hub ?? "none: PICKLED_BASE_URL is not set, so all stays local"],
    ["Key:", apiKey ? `${apiKey} (from ${apiKeySource})` : "none"],
    ...(hub ? [["Hub's public key:", pinnedKey ?? "not pinned yet"]] : []),
  ];
  return renderTable({ rows });
}
