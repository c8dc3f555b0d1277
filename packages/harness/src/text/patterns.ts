import type { Span } from "@pickled/scoring";
import { getMessage } from "@pickled/system/internal";
import { RE2JS } from "re2js";
import { memoize } from "./words.ts";

const compile = memoize((pattern) => RE2JS.compile(pattern), 1000);

/** A user's patterns are RE2, so that none can take more than linear time. */
export function testPattern(pattern: string, text: string): boolean {
  return compile(pattern).matcher(text).find();
}

export function findPattern(pattern: string, text: string): Span[] {
  const matcher = compile(pattern).matcher(text);
  const spans: Span[] = [];
  while (matcher.find()) spans.push({ start: matcher.start(), end: matcher.end() });
  return spans.filter(({ start, end }) => end > start);
}

export function findPatternMistake(patterns: string[]): string | undefined {
  try {
    for (const pattern of patterns) compile(pattern);
    return undefined;
  } catch (error) {
    const limits = "which has no look-around or back-references";
    return `has a pattern that is not valid RE2, ${limits} (${getMessage(error)}).`;
  }
}
