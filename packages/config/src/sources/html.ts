import { InputError } from "@pickled/system/internal";
import { fromParse5 } from "hast-util-from-parse5";
import { toMdast } from "hast-util-to-mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { type Options, toMarkdown } from "mdast-util-to-markdown";
import { type DefaultTreeAdapterTypes, parse } from "parse5";

const drop = (): undefined => undefined;

const NOT_CONTENT = { nodeHandlers: { comment: drop }, handlers: { noscript: drop } };

const REFRESH = /^\s*\d(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i;

const STYLE: Options = {
  bullet: "-",
  extensions: [gfmToMarkdown({ tablePipeAlign: false })],
  handlers: {
    // Escapes would come between a phrase such as `max_retries` and the page that states it.
    text: ({ value }: { value: string }): string => value,
    break: (): string => "\n",
    image: ({ alt, url }: { alt?: string; url: string }): string =>
      `![${alt ?? ""}](${url.startsWith("data:") ? "" : url})`,
  },
};

export interface HtmlPage {
  markdown: string;
  /** Where a `<meta>` refresh sends the reader, which is how static sites redirect. */
  movedTo?: string;
}

/** One inside `<noscript>` is parsed as text and so is not found: it leads to a notice, not to the page. */
function findRefresh(node: DefaultTreeAdapterTypes.Node): string | undefined {
  if (node.nodeName === "meta" && "attrs" in node) {
    const { "http-equiv": kind, content = "" } = Object.fromEntries(
      node.attrs.map(({ name, value }) => [name, value]),
    );
    // A long delay is a session that expires, not a page that has moved.
    return kind?.toLowerCase() === "refresh" ? REFRESH.exec(content)?.[1]?.trim() : undefined;
  }
  return "childNodes" in node ? node.childNodes.map(findRefresh).find(Boolean) : undefined;
}

export function readHtml(html: string, label: string): HtmlPage {
  try {
    const document = parse(html);
    const markdown = toMarkdown(toMdast(fromParse5(document), NOT_CONTENT), STYLE);
    // Hints on where to break a word cannot be seen, and would split the names that facts look for.
    return { markdown: markdown.replace(/[\u00ad\u200b]/g, ""), movedTo: findRefresh(document) };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const message = `${label} nests its HTML too deeply to read. Use a Markdown or text form of the page.`;
    throw new InputError({ code: "too-large", message });
  }
}
