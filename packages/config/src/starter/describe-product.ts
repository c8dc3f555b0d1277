import { readDocument } from "@pickled/scoring/internal";
import { readFrontMatter } from "../sources/skills.ts";
import { stripMarkup } from "./strip-markup.ts";

const MAX_DESCRIPTION = 200;

const AFTER_THE_OPENING =
  /^##+ \W*(?:support|licen[sc]e|contribut|install|usage|document)[\s\S]*/im;
const LEADS_TO_A_LIST = /,? (?:featuring|including|with|that|which)(?: \w+){0,3}:$/;

const toPlainText = (text: string): string =>
  stripMarkup(text.replace(/^\s*>/gm, "")).replaceAll("`", "");

/** The name that a README or a docs site's first page gives, where it is no more than a name. */
export function findTitle(file: string, text: string): string | undefined {
  const titles = readDocument({ file, text }).sections.flatMap(({ trail }) => trail[0] ?? []);
  const [title = ""] = toPlainText(
    titles[0]?.replace(/\p{Extended_Pictographic}\uFE0F?/gu, "") ?? "",
  ).split(/ [-–—|] |: /);
  const isName =
    /^\S+( \S+)?$/.test(title) && !/intro|overview|home|welcome|start|doc|index/i.test(title);
  return isName ? title : undefined;
}

/**
 * The first sentence of prose, past any badges, links and notices. That is where docs say what a
 * thing is.
 */
export function findDescription(text: string): string | undefined {
  const { description } = readFrontMatter(text);
  const body = text
    .slice(0, 20_000)
    .replace(/\r\n?/g, "\n")
    .replace(/^---\n[\s\S]*?\n---|<!--[\s\S]*?-->|```[\s\S]*?```/g, "")
    .replace(AFTER_THE_OPENING, "");
  const paragraphs = body
    .replace(/^#.*|^.+\n[=~-]{3,}$|<h[1-2][\s\S]*?<\/h[1-2]>|<\/?(?:br|p|div)\b[^>]*>/gm, "\n\n")
    .split(/\n\s*\n/)
    .filter((one) => !/^\s*(?:\.\. |:|\||[-*] |import |> ?\[!)/.test(one))
    // A row of links is navigation.
    .filter(
      (one) =>
        toPlainText(one.replace(/<a[\s\S]*?<\/a>|\[[^\]]*\]\([^)]*\)/g, "")).length >
        toPlainText(one).length / 2,
    );
  const sentences = [
    typeof description === "string" ? description : "",
    ...paragraphs.slice(0, 6),
  ].map(
    (one) =>
      toPlainText(one)
        .replace(LEADS_TO_A_LIST, ".")
        .split(/(?<=\w\w[.!])\s/)[0] ?? "",
  );
  const isNotice =
    /^(?:note|warning|do not|don't|see|please|run|this (?:repo|branch|is the))\b|sponsor|&\w+;|:$/i;
  return sentences.find(
    (one) => one.split(" ").length >= 4 && one.length <= MAX_DESCRIPTION && !isNotice.test(one),
  );
}
