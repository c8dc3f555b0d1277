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
      return {
        reason: shorten(secrets.mask(reason), MAX_REASON),
        ...(message !== undefined && { message }),
        ...(toolCall !== undefined && { toolCall }),
        ...(argument !== undefined && { argument: shorten(secrets.mask(argument), MAX_EXCERPT) }),
        ...(span && { span: { start: span.start, end: span.end } }),
        ...(excerpt !== undefined && {
          excerpt: shorten(excerpt.replace(/\*{9,}/g, "********"), MAX_EXCERPT),
        }),
      };
    });
  const unlisted = findings.length - evidence.length;
  const amount = findings.length < ENOUGH_FAULTS ? unlisted : "Many";
  return unlisted > 0 ? [...evidence, { reason: `${amount} more, not listed.` }] : evidence;
}
