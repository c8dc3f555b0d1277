/** Markdown or reStructuredText prose on one line, with no images, links, tags or emphasis. */
export function stripMarkup(text: string): string {
  return (
    text
      .replace(/``([^`]+)``/g, "`$1`")
      .replace(/:[\w:]+:`~?([^`<]+?)\s*(?:<[^`>]*>)?`/g, "`$1`")
      .replace(/!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])/g, "")
      .replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])|`([^`<]*?) ?<[^>]*>`_+/g, "$1$2")
      // Code keeps its backticks, and all between them.
      .replace(
        /(`[^`]*`)|<[/!]?[A-Za-z-][^<>]*>|\*+|\b_+(?=[^\W_])|(?<=[^\W_])_+\b|\{\s*#[^}]*\}|\[#[^\]]*\]/g,
        "$1",
      )
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim()
  );
}
