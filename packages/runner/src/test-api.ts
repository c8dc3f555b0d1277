import { describeApiFault } from "@pickled/scoring/internal";
import type { ProjectApi } from "./project-api.ts";
import type { LoadedSources } from "./sources.ts";
import type { TestWarning } from "./test-warning.ts";

/** Each line of the sources' code that uses a name which the product lacks or has deprecated. */
export function findApiWarnings(api: ProjectApi, sources: LoadedSources): TestWarning[] {
  const release = api.summary.packages.map(({ name, version }) =>
    `${name} ${version ?? ""}`.trim(),
  );
  const seen = new Set<string>();
  return [...sources].flatMap(([source, { text }]) =>
    (text?.documents ?? []).flatMap((page): TestWarning[] => {
      const { file } = page;
      if (seen.has(file)) return [];
      seen.add(file);
      const { findings, isUnread } = api.checkPage(page);
      if (isUnread) {
        const message = `${file} holds code too large or too deep to check against the API. Split it.`;
        return [{ code: "source-api-unchecked", source, file, message }];
      }
      return findings.map((finding) => {
        const { problem, name: id, line } = finding;
        const message = `${file}:${line}: ${describeApiFault(finding, release.join(", "))}`;
        return { code: `source-uses-${problem}-api`, id, source, file, line, message };
      });
    }),
  );
}
