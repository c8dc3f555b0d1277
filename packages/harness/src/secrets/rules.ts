import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { matchLabelled } from "./labelled.ts";

export interface SecretMatch {
  kind: string;
  start: number;
  end: number;
}

const RULE_PREFIX = "@secretlint/secretlint-rule-";
/** One rule obeys `secretlint-disable` comments, which a trace must not be able to use. One only reads key files. */
const LEFT_OUT = ["filter-comments", "gcp"];
const PLACEHOLDER = /your|example|placeholder|redacted|x{6}|(?:-|_)(?:token|key|here)$/i;

/** Kinds that the preset lacks, or knows at one length only. */
const MORE_RULES: [kind: string, pattern: RegExp][] = [
  ["anthropic", /\bsk-ant-[a-z]{2,8}\d\d-[\w-]{20,300}/g],
  ["openai", /\bsk-(?:(?:proj|svcacct|admin)-[\w-]{20,300}|[A-Za-z\d]{32,100}\b)/g],
  ["openrouter", /\bsk-or-v1-[a-f\d]{64}\b/g],
  ["google", /\b(?:AIza[\w-]{35}|GOCSPX-[\w-]{28}|ya29\.[\w-]{40,2000})/g],
  ["stripe", /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{20,200}/g],
  ["huggingface", /\bhf_[A-Za-z\d]{34,40}\b/g],
  ["groq", /\bgsk_[A-Za-z\d]{48,56}\b/g],
  ["xai", /\bxai-[A-Za-z\d]{60,100}\b/g],
  ["gitlab", /\bglpat-[\w-]{20,100}/g],
  ["pypi", /\bpypi-AgE[\w-]{50,1000}/g],
  ["azure", /(?<=AccountKey=)[A-Za-z\d+/]{86}==/g],
  ["jwt", /(?<![\w-])eyJ[\w-]{10,1000}\.eyJ[\w-]{10,4000}\.[\w-]{20,1000}/g],
  [
    "privatekey",
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----\s{0,40}[A-Za-z\d+/]{40}[A-Za-z\d+/=\s]{0,10000}/g,
  ],
];

interface Report {
  message: { values?: { KEY?: string } };
  range: [number, number];
}

let reported: SecretMatch[] = [];
let scanned = "";

// The rules are driven directly: secretlint's engine is asynchronous, and keeps a timing record of every scan.
const scanners = rules
  .map((rule) => ({ rule, kind: rule.meta.id.replace(RULE_PREFIX, "") }))
  .filter(({ kind }) => !LEFT_OUT.includes(kind))
  .map(({ rule, kind }) => {
    const report = ({ message, range: [from, to] }: Report): void => {
      // The rule for AWS secret keys gives the place of the key's name, not of its value.
      const value = kind === "aws" ? message.values?.KEY : undefined;
      const start = value ? scanned.indexOf(value, from) : from;
      if (kind === "slack" && PLACEHOLDER.test(scanned.slice(from, to))) return;
      if (kind !== "privatekey" && /x{12}/i.test(scanned.slice(start, start + to - from))) return;
      reported.push({ kind, start, end: start + to - from });
    };
    const createTranslator = () => (_id: string, values: unknown) => ({ values });
    return rule.create({ report, createTranslator } as never, { enableIDScanRule: kind === "aws" });
  });

export function matchSecretRules(text: string): SecretMatch[] {
  reported = [];
  scanned = text;
  for (const scanner of scanners)
    scanner.file?.({ content: text, filePath: "trace.txt", ext: ".txt" } as never);
  // An AWS account id is no credential.
  const matches = reported.filter(
    ({ kind, start, end }) => kind !== "aws" || !/account/i.test(text.slice(start, end)),
  );
  for (const [kind, pattern] of MORE_RULES) {
    for (const { 0: found, index } of text.matchAll(pattern)) {
      if (kind === "privatekey" || !PLACEHOLDER.test(found)) {
        matches.push({ kind, start: index, end: index + found.trimEnd().length });
      }
    }
  }
  for (const match of matchLabelled(text))
    if (!PLACEHOLDER.test(text.slice(match.start, match.end))) matches.push(match);
  reported = [];
  scanned = "";
  return matches;
}
