import type { ApiPackage } from "@pickled/scoring";

const ADDED =
  "added|new|introduced|available|since|requires?|starting|as of|min-?version|versionadded";
const ADDED_IN = new RegExp(
  String.raw`\b(?:${ADDED})\b[^\n.\d]{0,30}?v?(\d+)\.(\d+)(?:\.(\d+))?`,
  "gi",
);
const EARLIER = "(?:older|earlier|previous) (?:version|release)";
const FOR_EARLIER = new RegExp(
  String.raw`\bonly (?:valid|applies|works|relevant)\b[^.\n]{0,20}\b${EARLIER}`,
  "i",
);
const OTHER_PRODUCT = /node|typescript|\bts\b|react|bun|deno|npm|chrome|firefox|safari|https?/i;

const CONDITION = /^\W*(?:if|on|for|in|with|using)\b.*:\W*$/i;
const REMOVE = /\b(?:remove|delete|drop) (?:it|them|this|these|the following)\b[^.,]{0,20}:\W*$/i;
const FAILS = /\bthis (?:now |will |would )?(?:throw|fail|crash)\w*:\W*$/i;
const ONWARDS = /(?![\d.x]*(?:\+|,? (?:and|or) (?:later|newer|above|higher|up|\d)| on))/.source;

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

/** Whether every release of the product that a line names is of an earlier major. */
export function namesEarlierMajor(line: string, packages: ApiPackage[]): boolean {
  return packages.some(({ name, version = "" }) => {
    const product = name.replace(/.*\//, "").replace(/\W/g, ".?");
    const prefix = String.raw`${product}\W{1,2}v?|v|version |(?=\d+\.x)`;
    const pattern = new RegExp(String.raw`(?<!since )\b(?:${prefix})(\d+)\b${ONWARDS}`, "gi");
    const majors = [...line.matchAll(pattern)].map(([, major]) => Number(major));
    return majors.length > 0 && Math.max(...majors) < Number.parseInt(version, 10);
  });
}

/** Whether the line above a page's block offers it for an earlier release only, or as a fault. */
export const setsAside = (line: string, packages: ApiPackage[]): boolean =>
  REMOVE.test(line) ||
  FAILS.test(line) ||
  (CONDITION.test(line) && namesEarlierMajor(line, packages));
