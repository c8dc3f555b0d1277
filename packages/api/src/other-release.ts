import type { ApiPackage } from "@pickled/scoring";

const ADDED_IN =
  /\b(?:added|new|introduced|available|since|requires?|starting|as of|min-?version|versionadded)\b[^\n.\d]{0,30}?v?(\d+)\.(\d+)(?:\.(\d+))?/gi;
const FOR_EARLIER =
  /\bonly (?:valid|applies|works|relevant)\b[^.\n]{0,20}\b(?:older|earlier|previous) (?:version|release)/i;
const OTHER_PRODUCT = /node|typescript|\bts\b|react|bun|deno|npm|chrome|firefox|safari|https?/i;

const toNumber = ([major = "", minor = "", patch = ""]: (string | undefined)[]): number =>
  (Number(major) * 1e4 + Number(minor)) * 1e4 + Number(patch);

/** Whether a stretch of docs says that it describes another release than those installed. */
export function describesOtherRelease(text: string, packages: ApiPackage[]): boolean {
  if (FOR_EARLIER.test(text)) return true;
  const installed = packages.map(({ version = "" }) => toNumber(version.match(/\d+/g) ?? []));
  return [...text.matchAll(ADDED_IN)].some(
    ([phrase, ...parts]) => !OTHER_PRODUCT.test(phrase) && toNumber(parts) > Math.max(...installed),
  );
}
