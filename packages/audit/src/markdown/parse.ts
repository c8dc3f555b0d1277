import MarkdownIt, { type Token } from "markdown-it";

/** A piece of one line, with the words of its paragraph on either side. */
export interface Span {
  text: string;
  line: number;
  before: string;
  after: string;
  /** Its heading, and the line that introduces its list or block. */
  lead: string;
  isComment?: boolean;
}

export interface CodeBlock {
  language: string;
  /** The line of `lines[0]`. */
  line: number;
  lines: string[];
  lead: string;
}

/** What the checks need of a Markdown file. Lines count from 1. */
export interface Markdown {
  frontMatter?: string;
  /** The line of the first block after the front matter. */
  firstLine?: number;
  headings: { level: number; text: string; line: number }[];
  /** `text` is the target. */
  links: Span[];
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

const CONTEXT_LENGTH = 300;
const MAX_COMMENT_LINES = 5;
const FRONT_MATTER = /^---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/;
const HTML_ATTRIBUTE = /(?:^|\s)(href|src|id|name)\s?=\s?(?:"([^"]*)"|'([^']*)'|([\w#./-]+))/gi;
const HTML_HEADING = /<h[1-6][^<>]*>(.{1,500}?)<\/h[1-6]>/gis;

const parser = new MarkdownIt({ html: true });
parser.normalizeLink = (target: string): string => target;
parser.validateLink = (): boolean => true;
// The parser gives lines for blocks alone, so each inline token is made to remember where it
// starts.
const offsets = new WeakMap<Token, number>();
parser.inline.State = class extends parser.inline.State {
  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    const token = super.push(type, tag, nesting);
    offsets.set(token, this.pos);
    return token;
  }
};

const NO_CONTEXT = { before: "", after: "", lead: "" };

const countLines = (text: string): number => text.split("\n").length - 1;
const isBreak = ({ type }: Token): boolean => type === "softbreak" || type === "hardbreak";

function showToken(token: Token): string {
  if (token.type === "code_inline") return `\`${token.content}\``;
  return token.type === "text" ? token.content : isBreak(token) ? " " : "";
}

function readHtml(html: string, firstLine: number, markdown: Markdown): void {
  let [line, counted] = [firstLine, 0];
  const visible = html.replace(/<!--[\s\S]*?(?:-->|$)/g, (comment, at: number) => {
    [line, counted] = [line + countLines(html.slice(counted, at)), at];
    const lines = comment.includes("pickled-ignore")
      ? []
      : comment.replace(/^<!--|-->$/g, "").split("\n");
    // An agent reads a comment as it reads the rest, but a long one is text that was set aside.
    if (lines.length <= MAX_COMMENT_LINES)
      markdown.prose.push(
        ...lines.map((text, index) => ({
          text,
          line: line + index,
          ...NO_CONTEXT,
          isComment: true,
        })),
      );
    return "\n".repeat(countLines(comment));
  });
  for (const [index, text] of visible.split("\n").entries()) {
    for (const [, name = "", double, single, bare] of text.matchAll(HTML_ATTRIBUTE)) {
      const value = double ?? single ?? bare ?? "";
      if (/^(?:id|name)$/i.test(name)) markdown.htmlIds.push(value);
      else markdown.links.push({ text: value, line: firstLine + index, ...NO_CONTEXT });
    }
  }
  for (const [, title = ""] of visible.matchAll(HTML_HEADING)) {
    markdown.htmlHeadings.push(title.replace(/<[^<>]*>/g, "").trim());
  }
}

function readInline(
  { children, content }: Token,
  firstLine: number,
  lead: string,
  markdown: Markdown,
): void {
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
      lead,
      after: words.slice(end, end + CONTEXT_LENGTH),
    };
    start = end;
    if (token.type === "link_open" || token.type === "link_close") inLink = token.nesting === 1;
    if (token.type === "link_open" || token.type === "image") {
      const text = String(token.attrGet("href") ?? token.attrGet("src") ?? "");
      markdown.links.push({ ...span, text });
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
  let intro = "";
  /** The heading of a worked example covers its subsections. */
  let example: Markdown["headings"][number] | undefined;
  for (const [index, token] of tokens.entries()) {
    if (token.map) line = token.map[0] + 1;
    if (token.type !== "html_block") markdown.firstLine ??= line;
    const opener = tokens[index - 1];
    if (token.type === "inline" && opener?.level === 0) intro = "";
    const heading = markdown.headings.at(-1);
    if (heading && example && heading.level <= example.level) example = undefined;
    if (heading && heading.level > 1 && /\bexample\b/i.test(heading.text)) example ??= heading;
    const lead = `${example ? "Example\n" : ""}${heading?.text ?? ""}\n${intro}`;
    if (token.type === "inline" && opener?.level === 0 && /:\**$/.test(token.content))
      intro =
        token.content
          .slice(-CONTEXT_LENGTH)
          .split(/(?<!e\.g)[.!?]\s/)
          .at(-1) ?? "";
    if (token.type === "inline") readInline(token, line, lead, markdown);
    else if (token.type === "html_block") readHtml(token.content, line, markdown);
    else if (token.type === "fence" || token.type === "code_block") {
      const language = token.info.trim().split(/\s/)[0]?.toLowerCase() ?? "";
      const lines = token.content.split("\n");
      markdown.codeBlocks.push({
        language,
        line: token.type === "fence" ? line + 1 : line,
        lines,
        lead,
      });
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
export function listShellLines({ codeBlocks }: Markdown): Span[] {
  return codeBlocks
    .filter(({ language }) => SHELL_LANGUAGE.test(language))
    .flatMap(({ line, lines, lead }) =>
      lines.map((text, index) => ({
        text: text.replace(/^\s*[$%>] |(?:^|\s)#.*/g, "").trim(),
        line: line + index,
        ...NO_CONTEXT,
        lead,
      })),
    );
}

/** Each word of some prose that `pattern` (a global one) finds, as a span of its own. */
export function* findWords(
  { text, line, before, after, lead }: Span,
  pattern: RegExp,
): Generator<Span> {
  for (const { 0: word, index } of text.matchAll(pattern)) {
    const end = index + word.length;
    yield {
      text: word,
      line,
      lead,
      before: (before + text.slice(Math.max(0, index - CONTEXT_LENGTH), index)).slice(
        -CONTEXT_LENGTH,
      ),
      after: (text.slice(end, end + CONTEXT_LENGTH) + after).slice(0, CONTEXT_LENGTH),
    };
  }
}
