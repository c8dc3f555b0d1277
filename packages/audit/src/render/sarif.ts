import { RULES } from "../rules.ts";
import type { AuditReport } from "../types.ts";
import { fullMessage } from "./words.ts";

/** SARIF 2.1.0. Code scanning wants paths from the repository's top. */
export function toSarif({ folder, findings }: AuditReport, version: string | undefined): object {
  const rules = Object.entries(RULES).map(([id, { severity, summary }]) => ({
    id,
    shortDescription: { text: summary },
    defaultConfiguration: { level: severity },
  }));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    level: finding.severity,
    // Brackets would make a link in a SARIF message, and braces a placeholder.
    message: {
      text: fullMessage(finding)
        .replace(/[\\[\]]/g, "\\$&")
        .replace(/[{}]/g, "$&$&"),
    },
    locations: [
      {
        physicalLocation: {
          artifactLocation: {
            uri: (folder + finding.file).split("/").map(encodeURIComponent).join("/"),
          },
          region: { startLine: finding.line },
        },
      },
    ],
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "pickled", version, rules } }, results }],
  };
}
