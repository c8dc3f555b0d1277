import { InputError } from "@pickled/system/internal";
import { fromParse5 } from "hast-util-from-parse5";
import { toMdast } from "hast-util-to-mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { type Options, toMarkdown } from "mdast-util-to-markdown";
import { parse } from "parse5";
import { simplifyCodeBlocks } from "./code-blocks.ts";
import {
  type Element,
  findElements,
  findTags,
  hasClass,
  isElement,
  listChildren,
  type Node,
  readAttribute,
  readText,
  removeElements,
} from "./html-tree.ts";

const drop = (): undefined => undefined;

const NOT_CONTENT = { nodeHandlers: { comment: drop }, handlers: { noscript: drop } };

const REFRESH = /^\s*\d(?:\.\d*)?\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i;

/** Below the headings that pages commonly have. */
const ENTRY_LEVEL = 5;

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
  /** The same, less what a site repeats around each of its pages. */
  content: string;
  title: string;
  asksForPassword: boolean;
  hasForm: boolean;
  /** Where a `<meta>` refresh sends the reader, which is how static sites redirect. */
  movedTo?: string;
}

/** One inside `<noscript>` is parsed as text and so is not found: it leads only to a notice. */
function findRefresh(document: Node): string | undefined {
  // A long delay is a session that expires, not a page that has moved.
  return findTags(document, "meta")
    .filter((meta) => readAttribute(meta, "http-equiv")?.toLowerCase() === "refresh")
    .map((meta) => REFRESH.exec(readAttribute(meta, "content") ?? "")?.[1]?.trim())
    .find(Boolean);
}

/** Sphinx writes its reference entries as definition lists. As headings, each opens a section. */
function headEntries(node: Node, level: number): void {
  for (const element of listChildren(node).filter(isElement)) {
    const parts = element.tagName === "dl" ? element.childNodes.filter(isElement) : [];
    const isEntry = parts.some((part) => hasClass(part, /^sig$/));
    for (const part of isEntry ? [element, ...parts] : []) {
      const tagName = part.tagName === "dt" ? `h${Math.min(level, 6)}` : "div";
      Object.assign(part, { nodeName: tagName, tagName });
    }
    headEntries(element, isEntry ? level + 1 : level);
  }
}

function convert(node: Node): string {
  const markdown = toMarkdown(toMdast(fromParse5(node), NOT_CONTENT), STYLE);
  // Hints on where to break a word cannot be seen, and would split the names that facts look for.
  return markdown.replace(/[\u00ad\u200b]/g, "");
}

const hasRole = (element: Element, tagName: string, role: string): boolean =>
  element.tagName === tagName || readAttribute(element, "role") === role;

function convertContent(document: Node): string {
  const [main, ...more] = findElements(document, (element) => hasRole(element, "main", "main"));
  const root = main && more.length === 0 ? main : document;
  removeElements(root, (one) => hasRole(one, "nav", "navigation") || one.tagName === "footer");
  return convert(root);
}

export function readHtml(html: string, label: string): HtmlPage {
  try {
    const document = parse(html);
    const inputs = findTags(document, "input").map((input) => readAttribute(input, "type"));
    simplifyCodeBlocks(document);
    headEntries(document, ENTRY_LEVEL);
    return {
      movedTo: findRefresh(document),
      title: findTags(document, "title").slice(0, 1).map(readText).join(""),
      asksForPassword: inputs.some((type) => type?.toLowerCase() === "password"),
      hasForm: findTags(document, "form").some(
        (form) => !/search/i.test(JSON.stringify(form.attrs)),
      ),
      markdown: convert(document),
      // Last, as it cuts the tree down.
      content: convertContent(document),
    };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const message = `${label} nests its HTML too deeply to read. Use a Markdown or text form of the page.`;
    throw new InputError({ code: "too-large", message });
  }
}
