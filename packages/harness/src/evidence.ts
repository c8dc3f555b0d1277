import { ENOUGH_FAULTS, type Finding } from "./checks/check.ts";
import type { Secrets } from "./secrets/secrets.ts";
import type { CheckEvidence, Trace } from "./types.ts";

const MAX_LISTED = 50;
const MAX_EXCERPT = 200;
const MAX_REASON = 500;

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…`;
}

/**
 * The one way from a finding to a report. Text is masked whole and cut afterwards, so no part of a
 * key gets out.
 */
export function toEvidence(findings: Finding[], trace: Trace, secrets: Secrets): CheckEvidence[] {
  const evidence = findings
    .slice(0, MAX_LISTED)
    .map(({ reason, message, toolCall, argument, text, span }): CheckEvidence => {
      const whole = text ?? trace.messages[message ?? -1]?.content;
      const excerpt =
        span && whole !== undefined ? secrets.mask(whole).slice(span.start, span.end) : undefined;
      const item: CheckEvidence = { reason: shorten(secrets.mask(reason), MAX_REASON) };
      if (message !== undefined) item.message = message;
      if (toolCall !== undefined) item.toolCall = toolCall;
      if (argument !== undefined) item.argument = shorten(secrets.mask(argument), MAX_EXCERPT);
      if (span) item.span = { start: span.start, end: span.end };
      if (excerpt !== undefined)
        item.excerpt = shorten(excerpt.replace(/\*{9,}/g, "********"), MAX_EXCERPT);
      return item;
    });
  const unlisted = findings.length - evidence.length;
  const amount = findings.length < ENOUGH_FAULTS ? unlisted : "Many";
  return unlisted > 0 ? [...evidence, { reason: `${amount} more, not listed.` }] : evidence;
}
