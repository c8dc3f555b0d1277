import { InputError } from "@pickled/system/internal";
import { fromParse5 } from "hast-util-from-parse5";
import { toMdast } from "hast-util-to-mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { type Options, toMarkdown } from "mdast-util-to-markdown";
import { parse } from "parse5";

const drop = (): undefined => undefined;

const NOT_CONTENT = { nodeHandlers: { comment: drop }, handlers: { noscript: drop } };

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

export function htmlToMarkdown(html: string, label: string): string {
  try {
    return toMarkdown(toMdast(fromParse5(parse(html)), NOT_CONTENT), STYLE);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const message = `${label} nests its HTML too deeply to read. Use a Markdown or text form of the page.`;
    throw new InputError({ code: "too-large", message });
  }
}
