import type { SourceDocument } from "@pickled/scoring";
import { matchPages } from "./match-page.ts";

/** Gives a role to each page that the `historical` globs name. The last that matches wins. */
export function markHistorical(documents: SourceDocument[], globs: string[]): SourceDocument[] {
  const rules = globs.map((written) => {
    const role = written.startsWith("!") ? "current" : "historical";
    return { matches: matchPages(written.replace(/^!/, "")), role } as const;
  });
  return documents.map((document) => {
    const rule = rules.findLast(({ matches }) => matches(document.file));
    return rule ? { ...document, role: rule.role } : document;
  });
}
