import type { SourceDocument } from "@pickled/scoring";
import { createRedactor, REDACTED } from "@pickled/system/internal";
import type { Project } from "./types.ts";

const LOGIN = /(\w+:\/\/)[^\s/?#]*@/g;
/** A query, less the punctuation of the sentence that its URL stands in. */
const QUERY = /((?::\/\/|\$\{\w+\})[^\s?#]*\?)([^\s#]*[^\s#.:,")])/g;

/** Text with each URL as the config wrote it, less its login and its query's values. */
export function showUrls({ writtenUrls, credentials }: Project, text: string): string {
  const written = writtenUrls.reduce(
    (shown, [value, name]) => shown.replaceAll(value.replace(LOGIN, "$1"), () => name),
    text.replace(LOGIN, "$1"),
  );
  const masked = written
    .replace(LOGIN, "$1")
    .replace(
      QUERY,
      (_, start: string, query: string) =>
        start + query.replace(/(^|&)([^&=]*=)?[^&]*/g, `$1$2${REDACTED}`),
    );
  // A file's name is part of what an agent is handed, so it must not vary with the environment.
  return createRedactor(credentials).text(masked);
}

/** Pages that differ only in a masked query are numbered, so that each keeps a name of its own. */
export function showNames(project: Project, documents: SourceDocument[]): SourceDocument[] {
  const counts = new Map<string, number>();
  return documents.map(({ file, text }) => {
    const shown = showUrls(project, file);
    const count = (counts.get(shown) ?? 0) + 1;
    counts.set(shown, count);
    return { file: count === 1 ? shown : `${shown}#${count}`, text };
  });
}
