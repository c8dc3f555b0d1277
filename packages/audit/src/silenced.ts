const COMMENT = /<!--\s*pickled-ignore\b[^>]*>|(?:#|\/\/) ?pickled-ignore\b.*/;

/**
 * The lines that a comment silences: its own or, where it stands alone, the next one that holds
 * text.
 */
export function findSilencedLines(text: string): Set<number> {
  const silenced = new Set<number>();
  let isPending = false;
  for (const [index, line] of text.split("\n").entries()) {
    const hasComment = COMMENT.test(line);
    if (isPending || hasComment) silenced.add(index + 1);
    if (line.trim() !== "") isPending = hasComment && line.replace(COMMENT, "").trim() === "";
  }
  return silenced;
}
