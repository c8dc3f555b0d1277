import type { SetupCheck, SetupReport } from "@pickled/runner/internal";
import { countOf, terminalText } from "@pickled/system/internal";
import { statusMark } from "./marks.ts";

function checkLines({ area, name, status, message, detail }: SetupCheck): string {
  const line = `${area === name ? area : `${area} ${name}`}: ${message}`;
  return `${statusMark(status)} ${terminalText(detail ? `${line}\n${detail.trimEnd().replace(/^/gm, "    ")}` : line)}`;
}

export function renderSetupReport({ ready, checks }: SetupReport): string {
  const failed = checks.filter(({ status }) => status === "failed").length;
  const closing = ready
    ? "This config can run here. No model was called, so no key was tried against its provider."
    : `${countOf(failed, "check")} failed. The cells that depend on ${failed === 1 ? "it" : "them"} would be errors.`;
  return `${checks.map(checkLines).join("\n")}\n\n${closing}`;
}
