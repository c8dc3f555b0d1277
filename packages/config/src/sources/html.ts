import { InputError } from "@pickled/system/internal";
import { NodeHtmlMarkdown } from "node-html-markdown";

/** Escapes would come between a phrase such as `max_retries` and the page that states it. */
const NO_ESCAPE: [RegExp, string] = [/(?!)/g, ""];

export function htmlToMarkdown(html: string, label: string): string {
  try {
    return NodeHtmlMarkdown.translate(html.replace(/^\s*(<\?xml[^>]*>\s*)?(<!doctype[^>]*>)?/i, ""), {
      ignore: ["head", "script", "style", "noscript", "template", "svg"],
      bulletMarker: "-",
      globalEscape: NO_ESCAPE,
      lineStartEscape: NO_ESCAPE,
    });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const message = `${label} nests its HTML too deeply to read. Use a Markdown or text form of the page.`;
    throw new InputError({ code: "too-large", message });
  }
}
