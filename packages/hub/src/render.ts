import { renderTerminalSections, type Table } from "@pickled/system/internal";
import type { SettingsSummary } from "./client/settings.ts";
import type { ApiKey } from "./server/api-keys.ts";
import type { RunList } from "./stored.ts";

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

export function renderRuns({ runs, total }: RunList): string {
  if (runs.length === 0)
    return total === 0 ? "This key has made no runs." : `There are ${total} runs.`;
  const rows = runs.map(({ id, updatedAt, harness, status, passed }) =>
    [
      id,
      updatedAt,
      harness,
      status === "completed" ? (passed ? "passed" : "did not pass") : status,
    ].map(String),
  );
  const rest =
    runs.length < total ? `${runs.length} of ${total}. See more with --limit or --offset.` : "";
  return renderTable({ head: ["ID", "TIME", "HARNESS", "STATUS"], rows }) + rest;
}

export function renderSettings(settings: SettingsSummary): string {
  const { file, hub, pinnedKey, apiKey, apiKeySource } = settings;
  const rows = [
    ["File:", file],
    ["Hub:", hub ?? "none: PICKLED_BASE_URL is not set, so all stays local"],
    ["Key:", apiKey ? `${apiKey} (from ${apiKeySource})` : "none"],
    ...(hub ? [["Hub's public key:", pinnedKey ?? "not pinned yet"]] : []),
  ];
  return renderTable({ rows });
}
