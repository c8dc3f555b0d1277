import Slugger from "github-slugger";
import type { Markdown } from "./parse.ts";

/** `{#id}`, `{: #id .class }` or MDX's comment form, after a heading. */
const CHOSEN_ID = /\{(?::|\/\*)? ?#([^\s{}]+)[^{}]*\}/g;
/** Includes, API directives and components, which add headings when a site is built. */
const BUILDS_HEADINGS =
  /^(?:--8<--|::: \w+\.\w|<!--\s*@include|\{[%!] ?\w|import .+ from |```\{(?:include|eval-rst))/m;

/** A browser is given an emoji's variation selector, or not, and gets there either way. */
export const normalizeAnchor = (anchor: string): string =>
  anchor
    .toLowerCase()
    .normalize()
    .replace(/^user-content-|\ufe0f|\u200d/g, "");

/** Site generators each treat punctuation and accents in their own way. */
export const loosenAnchor = (anchor: string): string =>
  anchor.normalize("NFD").replace(/[^\p{L}\p{N}]/gu, "");

export const gainsHeadings = (text: string): boolean => BUILDS_HEADINGS.test(text);

/** The anchors that GitHub gives a file, and those that it chooses for itself. */
export function listAnchors(markdown: Markdown, text: string): Set<string> {
  const { headings, htmlHeadings, htmlIds, frontMatter = "" } = markdown;
  const titles = [...headings.map((heading) => heading.text), ...htmlHeadings];
  const title = /^title: *(.+)/m.exec(frontMatter)?.[1] ?? [];
  const slugs = [titles, titles.map((one) => one.trim()), [title].flat()].flatMap((list) => {
    const slugger = new Slugger();
    return list.map((one) => slugger.slug(one));
  });
  const chosen = [...text.matchAll(CHOSEN_ID), ...text.matchAll(/^\(([\w-]+)\)=$/gm)];
  const ids = chosen.map(([, id = ""]) => id);
  return new Set([...slugs, ...ids, ...htmlIds].map(normalizeAnchor));
}
