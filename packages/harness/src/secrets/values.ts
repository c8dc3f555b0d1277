import { regex } from "../text/regex.ts";

/** Where a credential stands in a text. */
export interface SecretMatch {
  kind: string;
  start: number;
  end: number;
}

const PLACEHOLDER = regex("i")`your|example|placeholder|redacted|change_?-?me|replace_?-?me|x{6}|
  \*{3}|\.{3}|…|•|[-_](?:token|key|here)$`;
/**
 * Stands for a value that is kept elsewhere: `$PASSWORD`, `${{ secrets.X }}`, `<password>`, `%s`.
 */
const REFERENCE = regex()`^\\?\$(?:[({]|env:|(?:[A-Z_][A-Z\d_]*|[a-z_]+|[a-z]+(?:[A-Z][a-z]+)+|
  \d)(?![\w!@#%^&*]))|^(?:\{\{|[#%]\{|%\(|[.~]{0,2}\/[\w.-]+\/|[a-z]+:\/\/|arn:)|^(?:<[\w .-]*>|
  \[[\w .-]*\]|\{[\w .-]*\}|%\w+%?)\W?$`;
const SAMPLE = regex("i")`^(?:(?:my|the|db|new|old|some|user|admin|root|test|api|app|access|super|
  top)?[_-]?(?:pass(?:w(?:or)?d)?|pwd?|secret|token|key)){1,2}$|^(?:user(?:name)?|admin|root|
  postgres|mysql|guest|test|foo|bar|none|null|true|false|string)$`;
/** A property, a call or a type; a variable's name; a word with a mark after it. */
const CODE = regex("i")`^[&*!@:({[]?[a-z_$]+\d{0,3}(?:(?:\??\.|->|::)[a-z_]|
  [([<)])[\w$.,:/&()[\]<>?!-]*$|^[a-z]+(?:[_-](?:[a-z]+\d{0,2}|\d{1,2}))+\W{0,3}$|
  ^[&*!@:({[]?[a-z_]+[!?]?$`;

export const isPlaceholder = (value: string): boolean => PLACEHOLDER.test(value);

/** Whether a value is meant as it stands, and is no sample or reference. */
export function isLiteral(value: string): boolean {
  if (value.length < 6 || !/[\p{L}\d]/u.test(value)) return false;
  return !isPlaceholder(value) && !REFERENCE.test(value) && !SAMPLE.test(value);
}

/** Generated text goes between letters and digits, or cases, often. A name or a sample seldom. */
export function looksGenerated(value: string): boolean {
  const count = (pattern: RegExp): number => value.match(pattern)?.length ?? 0;
  const isMixed = count(/[a-z](?=\d)|\d(?=[a-z])/gi) >= 3 || count(/[a-z][A-Z](?![a-z]{2})/g) >= 3;
  return isMixed && isLiteral(value) && !/^[a-z_]\w*(?:\.[a-z_]\w*)+$/i.test(value);
}

/** After a label, a bare word is prose and a bare name is code. Quotes settle the second. */
export function looksLikePassword(value: string, isQuoted: boolean): boolean {
  const isPhrase = /^(?!.*(?:pass|secret))[a-z]+(?:-[a-z]+){2,}$/.test(value);
  if (isQuoted && isPhrase) return isLiteral(value);
  if (!isLiteral(value) || /^[\p{L}_.:/-]+$/u.test(value)) return looksGenerated(value);
  return isQuoted || !CODE.test(value) || looksGenerated(value);
}
