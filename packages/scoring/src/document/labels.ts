import { pattern } from "../pattern.ts";
import { isDeprecationLabel } from "./notices.ts";
import { isPastTitle } from "./role.ts";
import { toPlainText } from "./structure.ts";
import type { Status } from "./types.ts";

const BADGE = pattern("i")`<\w*(?:deprecated|removed)\w*\b|<[^<>]*["'{](?:deprecated|legacy|
  removed)\b|\{\{[<%]? ?deprecated|!\[deprecated|[:{]bdg[\w-]*[:}]\x60deprecated|
    >\s*deprecated\s*<`;
const DEPRECATED = pattern("i")`^\W*(?:deprecated|obsolete|removed)\b|[([:–—-] ?(?:deprecated|
  obsolete|legacy|removed)\b[^()]{0,30}(?:[)\]]|$)|\bdeprecated$|^(?:the )?(?:legacy|old)
  (?: \S+)?(?: (?:apis?|syntax|usage|options?|methods?|way|approach|style|config\w*|format|
  behaviou?r))$|^(?:legacy|old)$`;
const COUNTER_EXAMPLE = pattern("iu")`^(?:❌|🚫|⛔|👎|(?:don['’]t|do not|bad|wrong|incorrect|avoid)
  (?: (?:do )?this| examples?| code| usage)?(?:[:!.]|$)|what not to do|anti-?patterns?:)`;
const UP_TO = /^(?:\w+ )?(?:<=?|≤) ?v?\d|\d\S* (?:and|or) (?:earlier|older|below|lower|before)\b/i;
const VERSIONED = pattern("i")`^(?:(?:in|for|with|using) )?(?:([a-z][\w.@/-]*?)[ @])?(?:v|
  version )?(\d{1,3})(?:\.(\d+|x))?(?:\.[\dx]+)?(?: ?\+| (?:and|or) \w+)?(?: (?:api|syntax|style|
  way))?(?: \(.*\))?:?$`;
/** A version of one of these is the reader's choice, and a number after the rest is no version. */
const NOT_THE_PRODUCT = pattern("i")`^(?:python|node(?:\.?js)?|java|php|ruby|go|\.?net|ios|android|
  windows|macos|ubuntu|debian|es|yarn|npm|http|oauth|uuid|ipv?|step|example|option|part|case|method|
  approach|solution|level|tab|file|page|line|test|day|phase|server|client|user|terminal|worker|
  thread|request|attempt)$`;

export const hasBadge = (markup: string): boolean =>
  BADGE.test(markup.slice(0, 2000).replace(/(?<![:}])`[^`]*`/g, ""));

/** What a heading, a callout's title or a tab's label says of all that is under it. */
export function readLabel(markup: string): Status | undefined {
  const text = toPlainText(markup.replace(/\[([^\]]*)\](?![([])/g, "($1)")).replace(
    /`[^`]*`/g,
    "§",
  );
  if (hasBadge(markup) || /^~~.*~~$/.test(text)) return "deprecated";
  if (DEPRECATED.test(text) || isDeprecationLabel(text)) return "deprecated";
  if (COUNTER_EXAMPLE.test(text)) return "counter-example";
  return isPastTitle(text) || UP_TO.test(text) ? "old-version" : undefined;
}

/** A label that is a version and no more, as "Acme 3" and "v2.x" are. */
export interface VersionLabel {
  name: string;
  version: number;
}

export function readVersionLabel(label: string): VersionLabel | undefined {
  const [, name = "", major, minor] = VERSIONED.exec(label.trim().slice(0, 80)) ?? [];
  const isBareNumber = name === "" && !/v|\.x/i.test(label);
  if (!major || isBareNumber || NOT_THE_PRODUCT.test(name)) return undefined;
  const version = Number(major) * 1000 + (Number(minor) || 0);
  return { name: name.toLowerCase().replace(/^version$/, ""), version };
}
