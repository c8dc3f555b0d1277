import type { Api } from "@pickled/api";
import { describeApiFault, describeUnreadFile } from "@pickled/scoring/internal";
import type { AgentFile } from "../agent-files.ts";
import type { Fault } from "../types.ts";

export function checkApi({ path: file, text }: AgentFile, api: Api | undefined): Fault[] {
  if (!api) return [];
  const { findings, unread } = api.checkPage({ file, text, role: "current" });
  if (unread) {
    const message = describeUnreadFile(unread);
    return [{ rule: "unreadable-file", file, line: 1, message }];
  }
  return findings.map((finding) => ({
    rule: `source-uses-${finding.problem}-api`,
    file,
    line: finding.line,
    message: describeApiFault(finding, api.packages),
    ref: finding.name,
  }));
}
