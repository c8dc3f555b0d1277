import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { findAll } from "../text/find-all.ts";
import { regex } from "../text/regex.ts";
import { isPlaceholder, type SecretMatch } from "./values.ts";
import { VENDOR_PATTERNS } from "./vendors.ts";

const RULE_PREFIX = "@secretlint/secretlint-rule-";
/**
 * The first obeys `secretlint-disable` comments, which a trace must not be able to use. The second
 * only reads key files. The others take `user:pass@` for real, and `labelled.ts` has their job.
 */
const LEFT_OUT = ["filter-comments", "gcp", "basicauth", "database-connection-string"];
/** A key's lines may be quoted, escaped or prefixed by a log, and its end may be cut off. */
const PRIVATE_KEY = regex("g")`-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?!-----)
  [\s\S]){0,120}?[A-Za-z\d+/]{40}(?:[\s\S]{0,10000}?(?=-----END)|[A-Za-z\d+/=\s]{0,10000})`;

interface Report {
  message: { values?: { KEY?: string } };
  range: [number, number];
}

let reported: SecretMatch[] = [];
let scanned = "";

// The rules are driven directly: secretlint's engine is asynchronous, and keeps a timing record of
// every scan.
const scanners = rules
  .map((rule) => ({ rule, kind: rule.meta.id.replace(RULE_PREFIX, "") }))
  .filter(({ kind }) => !LEFT_OUT.includes(kind))
  .map(({ rule, kind }) => {
    const report = ({ message, range: [from, to] }: Report): void => {
      // The rule for AWS secret keys gives the place of the key's name, not of its value.
      const value = kind === "aws" ? message.values?.KEY : undefined;
      const start = value ? scanned.indexOf(value, from) : from;
      if (kind === "slack" && isPlaceholder(scanned.slice(from, to))) return;
      if (kind !== "privatekey" && /x{12}/i.test(scanned.slice(start, start + to - from))) return;
      reported.push({ kind, start, end: start + to - from });
    };
    const createTranslator = () => (_id: string, values: unknown) => ({ values });
    return rule.create({ report, createTranslator } as never, { enableIDScanRule: kind === "aws" });
  });

/** Credentials that are known by their shape. */
export function matchShapes(text: string): SecretMatch[] {
  // Each has a long run with no space in it, as most text has not.
  if (!/(?<!\S)\S{20}/.test(text)) return [];
  reported = [];
  scanned = text;
  for (const scanner of scanners)
    scanner.file?.({ content: text, filePath: "trace.txt", ext: ".txt" } as never);
  // An AWS account id is no credential.
  const matches = reported.filter(
    ({ kind, start, end }) => kind !== "aws" || !/account/i.test(text.slice(start, end)),
  );
  reported = [];
  scanned = "";
  for (const { 0: found, index } of findAll(text, PRIVATE_KEY))
    matches.push({ kind: "privatekey", start: index, end: index + found.trimEnd().length });
  for (const [kind, pattern] of /[\w+/-]{20}/.test(text) ? VENDOR_PATTERNS : []) {
    for (const { 0: found, index } of findAll(text, pattern))
      if (!isPlaceholder(found)) matches.push({ kind, start: index, end: index + found.length });
  }
  return matches;
}
