import type { ApiPackage } from "@pickled/scoring";

const CONDITION = /^\W*(?:if|on|for|in|with|using)\b/i;
const REMOVAL = /\b(?:remove|delete|drop) (?:it|them|this|these|the following)\b[^.,]{0,20}:\W*$/i;
const FAILURE = /\bthis (?:now |will |would )?(?:throw|fail|crash)\w*:\W*$/i;
const ONWARDS = /(?![\d.x]*(?:\+|,? (?:and|or) (?:later|newer|above|higher|up|\d)| on))/.source;

function namesEarlierMajor(line: string, { name, version = "" }: ApiPackage): boolean {
  const product = name.replace(/.*\//, "").replace(/\W/g, ".?");
  const pattern = new RegExp(
    String.raw`\b(?:${product}\W{1,2}v?|v|version )(\d+)\b${ONWARDS}`,
    "gi",
  );
  const majors = [...line.matchAll(pattern)].map(([, major]) => Number(major));
  return majors.length > 0 && Math.max(...majors) < Number.parseInt(version, 10);
}

/** Whether the line before a block offers it for an earlier release only, or as a fault. */
export function setsAside(line: string, packages: ApiPackage[]): boolean {
  if (REMOVAL.test(line) || FAILURE.test(line)) return true;
  const isAside = CONDITION.test(line) && /:\W*$/.test(line);
  return isAside && packages.some((one) => namesEarlierMajor(line, one));
}
