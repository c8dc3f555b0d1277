import { join } from "node:path";
import { asRecord, readTextFile } from "@pickled/system/internal";

const IMPORT = /(?:\bfrom\s+|\brequire\(\s*)["']((?:@[\w.-]+\/)?\w[\w.-]*)[/"']/g;
const MAX_PACKAGES = 5;

/** A package that may be the product, and how `api.packages` would name it. */
export interface Candidate {
  name: string;
  declaredAs: string;
}

/**
 * The repository's published packages that its docs import or, in a docs site, what they import
 * most.
 */
export async function findProductPackages(
  dir: string,
  folders: string[],
  code: string,
): Promise<Candidate[]> {
  const imports = new Map<string, number>();
  for (const [, name = ""] of code.matchAll(IMPORT)) {
    imports.set(name, (imports.get(name) ?? 0) + 1);
  }
  const own: Candidate[] = [];
  for (const folder of folders) {
    const manifest = await readTextFile({
      path: join(dir, folder, "package.json"),
      maxBytes: 2 ** 20,
    })
      .then((text) => asRecord(JSON.parse(text)))
      .catch(() => asRecord(undefined));
    const { name, main, exports, types } = manifest;
    const isLibrary =
      folder === "." && (main ?? exports ?? types) !== undefined && !manifest.private;
    if (typeof name === "string" && (imports.has(name) || isLibrary)) {
      own.push({ name, declaredAs: folder === "." ? "." : `./${folder}` });
    }
  }
  const count = ({ name }: Pick<Candidate, "name">): number => imports.get(name) ?? 0;
  if (own.length > 0) return own.sort((a, b) => count(b) - count(a)).slice(0, MAX_PACKAGES);
  const [first, second] = [...imports].sort((a, b) => b[1] - a[1]);
  const standsOut = first && first[1] >= 5 && first[1] >= 3 * (second?.[1] ?? 0);
  return standsOut ? [{ name: first[0], declaredAs: first[0] }] : [];
}
