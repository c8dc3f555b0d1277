import MarkdownIt, { type Token } from "markdown-it";

/** A piece of one line, with the words of its paragraph on either side. */
export interface Span {
  text: string;
  line: number;
  before: string;
  after: string;
}

export interface CodeBlock {
  language: string;
  /** The line of `lines[0]`. */
  line: number;
  lines: string[];
}

/** What the checks need of a Markdown file. Lines count from 1. */
export interface Markdown {
  frontMatter?: string;
  /** The line of the first block after the front matter. */
  firstLine?: number;
  headings: { level: number; text: string; line: number }[];
  links: { target: string; line: number }[];
  /** The values of `id` and `name` in HTML. */
  htmlIds: string[];
  htmlHeadings: string[];
  /** Code and prose outside a link's label. */
  codeSpans: Span[];
  prose: Span[];
  codeBlocks: CodeBlock[];
  /** The first line of each item in a top-level list. */
  listItems: { line: number }[];
}

const CONTEXT_LENGTH = 160;
const FRONT_MATTER = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;
const HTML_ATTRIBUTE = /\s(href|src|id|name)\s?=\s?(?:"([^"]*)"|'([^']*)')/gi;
const HTML_HEADING = /<h[1-6][^<>]*>(.{1,500}?)<\/h[1-6]>/gis;

const parser = new MarkdownIt({ html: true });
parser.normalizeLink = (target: string): string => target;
parser.validateLink = (): boolean => true;
// The parser gives lines for blocks alone, so each inline token is made to remember where it starts.
const offsets = new WeakMap<Token, number>();
parser.inline.State = class extends parser.inline.State {
  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    const token = super.push(type, tag, nesting);
    offsets.set(token, this.pos);
    return token;
  }
};

const countLines = (text: string): number => text.split("\n").length - 1;
const isBreak = ({ type }: Token): boolean => type === "softbreak" || type === "hardbreak";

function showToken(token: Token): string {
  if (token.type === "code_inline") return `\`${token.content}\``;
  return token.type === "text" ? token.content : isBreak(token) ? " " : "";
}

function readHtml(html: string, firstLine: number, markdown: Markdown): void {
  const visible = html.replace(/<!--[\s\S]*?(?:-->|$)/g, (comment) =>
    "\n".repeat(countLines(comment)),
  );
  for (const [index, text] of visible.split("\n").entries()) {
    for (const [, name = "", double, single] of text.matchAll(HTML_ATTRIBUTE)) {
      const value = double ?? single ?? "";
      if (/^(?:id|name)$/i.test(name)) markdown.htmlIds.push(value);
      else markdown.links.push({ target: value, line: firstLine + index });
    }
  }
  for (const [, title = ""] of visible.matchAll(HTML_HEADING)) {
    markdown.htmlHeadings.push(title.replace(/<[^<>]*>/g, "").trim());
  }
}

function readInline({ children, content }: Token, firstLine: number, markdown: Markdown): void {
  const words = (children ?? []).map(showToken).join("");
  let [line, counted, start, inLink] = [firstLine, 0, 0, false];
  for (const token of children ?? []) {
    const offset = Math.max(counted, offsets.get(token) ?? 0);
    line += countLines(content.slice(counted, offset));
    counted = offset;
    if (isBreak(token)) [line, counted] = [line + 1, content.indexOf("\n", counted) + 1 || counted];

    const end = start + showToken(token).length;
    const before = words.slice(Math.max(0, start - CONTEXT_LENGTH), start);
    const span = {
      text: token.content,
      line,
      before,
      after: words.slice(end, end + CONTEXT_LENGTH),
    };
    start = end;
    if (token.type === "link_open" || token.type === "link_close") inLink = token.nesting === 1;
    if (token.type === "link_open" || token.type === "image") {
      markdown.links.push({
        target: String(token.attrGet("href") ?? token.attrGet("src") ?? ""),
        line,
      });
    } else if (token.type === "html_inline") readHtml(token.content, line, markdown);
    else if (token.type === "code_inline" && !inLink) markdown.codeSpans.push(span);
    else if (token.type === "text" && !inLink) markdown.prose.push(span);
  }
}

export function parseMarkdown(text: string): Markdown {
  // Front matter is cut off unread: that of Cursor's rules is often not YAML.
  const [header = "", frontMatter] = FRONT_MATTER.exec(text) ?? [];
  const tokens = parser.parse("\n".repeat(countLines(header)) + text.slice(header.length), {});
  const markdown: Markdown = {
    frontMatter,
    headings: [],
    links: [],
    htmlIds: [],
    htmlHeadings: [],
    codeSpans: [],
    prose: [],
    codeBlocks: [],
    listItems: [],
  };
  let line = 1;
  for (const [index, token] of tokens.entries()) {
    if (token.map) line = token.map[0] + 1;
    if (token.type !== "html_block") markdown.firstLine ??= line;
    if (token.type === "inline") readInline(token, line, markdown);
    else if (token.type === "html_block") readHtml(token.content, line, markdown);
    else if (token.type === "fence" || token.type === "code_block") {
      const language = token.info.trim().split(/\s/)[0]?.toLowerCase() ?? "";
      const lines = token.content.split("\n");
      markdown.codeBlocks.push({ language, line: token.type === "fence" ? line + 1 : line, lines });
    } else if (token.type === "heading_open") {
      const parts = (tokens[index + 1]?.children ?? []).filter(
        ({ type }) => type === "text" || type === "code_inline",
      );
      markdown.headings.push({
        level: Number(token.tag[1]),
        text: parts.map(({ content }) => content).join(""),
        line,
      });
    } else if (token.type === "list_item_open" && token.level === 1) {
      markdown.listItems.push({ line });
    }
  }
  return markdown;
}

const SHELL_LANGUAGE = /^(?:|sh|bash|zsh|fish|shell|console|shell-session|terminal)$/;

/** The lines of shell blocks, without prompts and comments. */
export function listShellLines({ codeBlocks }: Markdown): { text: string; line: number }[] {
  return codeBlocks
    .filter(({ language }) => SHELL_LANGUAGE.test(language))
    .flatMap(({ line, lines }) =>
      lines.map((text, index) => ({
        text: text.replace(/^\s*[$%>] |(?:^|\s)#.*/g, "").trim(),
        line: line + index,
      })),
    );
}

/** Each word of some prose that `pattern` (a global one) finds, as a span of its own. */
export function* findWords({ text, line, before, after }: Span, pattern: RegExp): Generator<Span> {
  for (const { 0: word, index } of text.matchAll(pattern)) {
    const end = index + word.length;
    yield {
      text: word,
      line,
      before: (before + text.slice(Math.max(0, index - CONTEXT_LENGTH), index)).slice(
        -CONTEXT_LENGTH,
      ),
      after: (text.slice(end, end + CONTEXT_LENGTH) + after).slice(0, CONTEXT_LENGTH),
    };
  }
}
