import { pattern } from "../pattern.ts";
import type { Markdown } from "./markdown.ts";
import { type Structure, toPlainText } from "./structure.ts";

const PAST_NAME = pattern()`(?:^|-)(?:change-?logs?|release-?notes?|patch-notes|whats-?new|
  breaking-changes|deprecations|deprecation(?:-time-?line|-schedule)?$|^deprecated(?:-(?:apis?|
  features))?$|historical-notes|(?:migration|upgrade|upgrading)-(?:guides?|notes)|(?:migrat(?:e|ing|
  ion)|upgrad(?:e|ing))-(?:from|to-v?\d|v?\d)|^migrating|^upgrading-to|^migrate-to|v\d+-migration|
  version-history)(?:[-\d]|$)`;
const PAST_FOLDER = pattern()`^(?:(?:versioned-)?docs-)?(?:blog|-?posts|announce(?:ments)?|
  archive[ds]?|legacy|deprecated|old|upgrade-to)(?:-docs|-versions)?$`;
/** Also the names of features: a database has migrations, and a router has history. */
const MAYBE_PAST_NAME = pattern()`^(?:(?:migrat(?:e|ing|ions?)|upgrad(?:e|ing|es)|changes)(?:-|$)|
  (?:history|news|releases?|updates)(?:-v?\d|$))`;
const DATED = /(?:^|\/)(?:19|20)\d\d[-/][01]\d[-/][0-3]\d[-/_]/;
const VERSION = /\b(?:v|version )\d|\b\d+\.(?:\d+|x)\b|breaking change/gi;

/** The title of a page or a section that is about earlier versions. */
const PAST_TITLE = pattern("i")`^(?:[\w.]+ ){0,3}(?:change ?log|release notes|(?:version|
  release) history|(?:migration|upgrade|upgrading) (?:guide|notes)|breaking changes|deprecations|
  deprecation time-?line)\b|^(?:[\w.]+ ){0,2}(?:migrat(?:e|ing|ion)|upgrad(?:e|
  ing))\b.{0,40}?(?:\bv?\d|\bfrom (?:an? |the )?(?:old|previous|earlier|legacy))|^what(?:'|
  ’| i)s (?:new|changed)|^(?:announcing|introducing) .{0,30}\d|\d (?:is (?:out|here|released)|
  released?)!?$|^(?:changes?|changed|removed) (?:in|from|since) .{0,20}\d|^(?:before|
  prior to) (?:\w+ )?v?\d`;
const OLD_VERSION_NOTICE = pattern("i")`\b(?:(?:legacy|archived|outdated) (?:docs|
  documentation) for|(?:docs|documentation|page|guide)\b[^.]{0,30}\b(?:for|of|covers|describes|
  applies to) (?:an? |the )?(?:old|older|previous|legacy|outdated|earlier) (?:major )?(?:version|
  release)|(?:docs|documentation) for [^,]{1,50}, which is no longer|this (?:page|
  document|documentation|guide|article|version) (?:is|has been) (?:now )?(?:outdated|out of date|archived|obsolete|
  no longer (?:actively )?(?:maintained|updated|supported))|(?:viewing|reading|
  browsing) [^.]{0,40}\b(?:old|older|previous|outdated|legacy) (?:version|release|docs))`;
const RELEASE_HEADING =
  /^(?:[\w@/-]+@|version |release )?v?\d+\.\d+(?:\.\d+\S*(?: |$)|\S* *[(-] *(?:19|20)\d\d)/i;
const PAST_FLAG = pattern("im")`^(?:(?:archived|outdated|legacy) true|status (?:archived|legacy)|
  (?:layout|type) (?:post|blog))$`;
const OPENING_PARAGRAPHS = 5;

export const isPastTitle = (title: string): boolean => PAST_TITLE.test(title);

/** A path's folders and its file's name, as lower-case words joined by hyphens. */
export function splitPath(file: string): string[] {
  return file
    .replace(/^\w+:\/\/[^/]*|[?#].*/g, "")
    .replace(/(?:\.[a-z]{2,5})+$/i, "")
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=\d)(?=[A-Z][a-z])/g, "-")
    .toLowerCase()
    .split("/")
    .map((name) => name.replace(/^\d+[-_.](?=[a-z]{2})/, "").replace(/[_ ]+/g, "-"));
}

export function findTitle({ parts }: Structure): string {
  const tops = parts.filter(({ level }) => level === 1);
  // With several top headings it is many pages in one file, and each speaks for itself.
  return toPlainText(parts[0]?.heading || (tops.length === 1 && tops[0]?.heading) || "");
}

/** Whether a page is about the past, by its path, title, front matter or opening notice. */
export function isHistorical(file: string, markdown: Markdown, structure: Structure): boolean {
  const { lines, frontMatter, isCode } = markdown;
  if (isCode) return false;
  const names = splitPath(file);
  const title = findTitle(structure);
  if (names.some((name) => PAST_NAME.test(name)) || DATED.test(file) || isPastTitle(title))
    return true;
  if (names.slice(0, -1).some((name) => PAST_FOLDER.test(name))) return true;

  const has = (key: RegExp): boolean => [...frontMatter.keys()].some((one) => key.test(one));
  const isPost = has(/^(?:date|pubdate|published\w*)$/) && has(/^authors?$/);
  const flags = [...frontMatter].map(([key, value]) => `${key} ${value}`).join("\n");
  if (isPost || PAST_FLAG.test(flags)) return true;

  const readLines = (first: number, last: number): string =>
    lines
      .slice(first, last + 1)
      .map(({ text }) => text.replace(/^[\s>]+/, ""))
      .join(" ");
  const firstSubsection = structure.parts.find(({ level }) => level > 1)?.first ?? lines.length;
  const opening = structure.paragraphs
    .filter(({ first }) => first < firstSubsection && !/^import /.test(lines[first]?.text ?? ""))
    .slice(0, OPENING_PARAGRAPHS)
    .map(({ first, last }) => toPlainText(readLines(first, last)));
  // "Looking for the docs of an older version?" points away from a current page.
  const pointsAway = /\b(?:see|visit|looking for|if you|find)\b/i;
  const isNotice = (text: string): boolean => {
    const at = text.search(OLD_VERSION_NOTICE);
    return (
      at >= 0 &&
      !pointsAway.test(text.slice(0, at)) &&
      /\b(?:this|these|you are|you're)\b/i.test(text)
    );
  };
  if (opening.some(isNotice)) return true;

  // Mintlify's changelog entries.
  if (lines.filter(({ text }) => text.startsWith("<Update ")).length >= 3) return true;
  const headings = structure.parts.map(({ heading }) => toPlainText(heading));
  const releases = headings.filter((heading) => RELEASE_HEADING.test(heading)).length;
  if (releases >= 3 && title !== "" && releases >= headings.length / 4) return true;
  if (![...names, ...splitPath(title)].some((name) => MAYBE_PAST_NAME.test(name))) return false;
  const versions = [...headings, ...opening].join("\n").match(VERSION)?.length ?? 0;
  return versions >= 1;
}
