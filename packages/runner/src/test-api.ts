import { describeApiFault, describeUnreadFile } from "@pickled/scoring/internal";
import type { ProjectApi } from "./project-api.ts";
import type { LoadedSources } from "./sources.ts";
import type { TestWarning } from "./test-warning.ts";

/** Each line of the sources' code that uses a name which the product lacks or has deprecated. */
export function findApiWarnings(api: ProjectApi, sources: LoadedSources): TestWarning[] {
  const seen = new Set<string>();
  const warnings = [...sources].flatMap(([source, { text }]) =>
    (text?.documents ?? []).flatMap((page): TestWarning[] => {
      const { file } = page;
      if (seen.has(file)) return [];
      seen.add(file);
      const { findings, unread } = api.checkPage(page);
      if (unread) {
        const message = describeUnreadFile(unread);
        return [{ code: "source-api-unchecked", source, file, message }];
      }
      return findings.map((finding) => {
        const { problem, name: id, line } = finding;
        const message = describeApiFault(finding, api.summary.packages);
        return { code: `source-uses-${problem}-api`, id, source, file, line, message };
      });
    }),
  );
  // A name that does not exist matters more than any number that are deprecated.
  return warnings.sort((a, b) => b.code.localeCompare(a.code));
}
