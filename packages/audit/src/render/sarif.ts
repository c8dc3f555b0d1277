import { RULES } from "../rules.ts";
import type { AuditReport } from "../types.ts";

/** SARIF 2.1.0. Code scanning wants paths from the repository's top. */
export function toSarif({ folder, findings }: AuditReport, version: string | undefined): object {
  const rules = Object.entries(RULES).map(([id, { severity, summary }]) => ({
    id,
    shortDescription: { text: summary },
    defaultConfiguration: { level: severity },
  }));
  const results = findings.map(({ rule, severity, message, file, line }) => {
    const uri = (folder + file).split("/").map(encodeURIComponent).join("/");
    const physicalLocation = { artifactLocation: { uri }, region: { startLine: line } };
    // Brackets would make a link in a SARIF message, and braces a placeholder.
    const text = message.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
    return { ruleId: rule, level: severity, message: { text }, locations: [{ physicalLocation }] };
  });
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "pickled", version, rules } }, results }],
  };
}
