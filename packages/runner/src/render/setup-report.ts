import { quantify, renderTerminalSections } from "@pickled/system/internal";
import type { SetupReport } from "../check-setup.ts";
import { MARKS } from "./marks.ts";

/** What `pickled doctor` prints. */
export function renderSetupReport(options: { report: SetupReport; color?: boolean }): string {
  const { ready, checks } = options.report;
  const list = checks.map(({ area, name, status, message, detail }) => ({
    line: [MARKS[status], `${area === name ? area : `${area} ${name}`}: ${message}`],
    blocks: detail ? [{ quote: detail }] : [],
  }));
  const failed = checks.filter(({ status }) => status === "failed").length;
  const text = ready
    ? "This config can run here. No model was called, so no key was tried against its provider."
    : `${quantify(failed, "check")} failed. ` +
      `The cells that depend on ${failed === 1 ? "it" : "them"} would be errors.`;
  return renderTerminalSections([{ blocks: [{ list }] }, { blocks: [{ text }] }], options.color);
}
