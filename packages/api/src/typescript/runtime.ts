import ts from "typescript";
import { type ComputedSite, listComputedSites, toOwnerKey } from "./computed.ts";
import { isCalled } from "./own-names.ts";
import { findInstalled, type ProductPackage } from "./packages.ts";
import type { Remark } from "./remarks.ts";

const MAX_TEXT = 32 * 2 ** 20;
/** A longer script is a bundle, whose names mean little and whose tree would fill the memory. */
const MAX_PARSED = 2 ** 20;
const NOT_SHIPPED = ["node_modules", "test", "tests", "__tests__", "examples", "docs", "fixtures"];
const SCRIPTS = [".js", ".mjs", ".cjs"];
const BUILT = /\/(?:dist|build|out|esm|cjs)\//;
/** A script's name is an owner's where this many of its others stand within so many characters. */
const [NEIGHBOURS, NEARBY] = [3, 1500];

interface Texts {
  scripts: string[];
  types: string[];
  /** Of each script that has been parsed. */
  sites: Map<string, ComputedSite[]>;
}

const escapeName = (name: string): string => name.replaceAll("$", "\\$");

function readTexts(folders: string[], extensions: string[]): string[] {
  const exclude = NOT_SHIPPED.map((name) => `**/${name}`);
  const texts: string[] = [];
  let size = 0;
  for (const path of folders.flatMap((one) => ts.sys.readDirectory(one, extensions, exclude))) {
    const text = ts.sys.readFile(path) ?? "";
    size += text.length;
    if (size > MAX_TEXT) break;
    texts.push(text);
  }
  return texts;
}

/** Types that a compiler made from the scripts say all that the scripts do. */
function isCompiled(packages: ProductPackage[], path: string): boolean {
  if (!/\.d\.[cm]?ts$/.test(path)) return true;
  const home = packages.find(({ folder }) => path.startsWith(`${folder}/`))?.folder;
  const inner = home ? path.slice(home.length) : path.replace(/.*node_modules\/(@.*?\/)?[^/]+/, "");
  const isBeside = ts.sys.fileExists(path.replace(/d\.([cm]?)ts$/, "$1js"));
  return BUILT.test(inner) || (isBeside && inner.lastIndexOf("/") > 0);
}

/** How a script gives an object a member, or reads an option. */
function toPattern(kind: Remark["kind"], words: string[]): RegExp {
  const word = `(${words.join("|").replaceAll("$", "\\$")})`;
  const forms =
    kind === "option"
      ? [
          String.raw`[\w\]]\??\.${word}\b(?![(-])`,
          String.raw`(?:^|[{,])\s*${word}\b(?=[^{}();]*\} =)`,
        ]
      : [
          String.raw`^[ \t]*(?:async |[gs]et |static )?${word} ?(?:[:,]|\([^()\n]*\) ?\{|$)`,
          String.raw`\.${word} ?=(?!=)`,
          `, ?["']${word}["'], `,
        ];
  return new RegExp(forms.join("|"), "gm");
}

const readAround = (script: string, index: number): string =>
  script.slice(Math.max(0, index - NEARBY), index + NEARBY);

/** Whether a script has the name among others that the types give its owner. */
function standsWithOwner(script: string, { name, kind, owners = [] }: Remark): boolean {
  const names = owners.flatMap((owner) => owner.getProperties().map((one) => one.name));
  const others = [...new Set(names)].filter((one) => /^[\w$]+$/.test(one));
  if (others.length === 0) return false;
  const pattern = toPattern(kind, others);
  return [...script.matchAll(toPattern(kind, [name]))].some(({ index }) => {
    const around = readAround(script, index);
    const found = new Set([...around.matchAll(pattern)].map((match) => match.slice(1).join("")));
    return found.size >= Math.min(NEIGHBOURS, others.length);
  });
}

/** A class that implements the owner has the name. */
function hasMoreInClass({ types }: Texts, { name, owner = "" }: Remark): boolean {
  if (!/^\w+$/.test(owner)) return false;
  const body = new RegExp(String.raw`implements ${owner}\b[^]*?\n\}`, "g");
  const declares = new RegExp(String.raw`^\s+(?:readonly )?${escapeName(name)}[?:(<]`, "m");
  return types.some((text) => text.match(body)?.some((one) => declares.test(one)));
}

/** The name is a real key in another case, and a script looks that key up in lower case. */
function isCaseBlind({ scripts }: Texts, { name, owners = [] }: Remark): boolean {
  const lower = name.toLowerCase();
  const stem = (word: string): string => word.toLowerCase().replace(/s$/, "");
  const keys = owners.flatMap((owner) => owner.getProperties());
  if (!keys.some((key) => stem(key.name) === stem(name))) return false;
  const entry = new RegExp(String.raw`\b${escapeName(lower)}["']?:`, "g");
  return scripts.some((script) =>
    [...script.matchAll(entry)].some(({ index }) =>
      /toLowerCase\(\)(?:\]|\) ?\{)/.test(readAround(script, index)),
    ),
  );
}

/** Elsewhere the types let the same key hold more, as in `credentials: Credentials & Extra`. */
function isWidenedElsewhere({ types }: Texts, { owner = "", owners = [] }: Remark): boolean {
  const key = /\.(\w+)$/.exec(owner)?.[1];
  const type = owners[0]?.symbol?.name;
  if (!key || !type) return false;
  const widened = new RegExp(String.raw`\b${key}\??: ${escapeName(type)}(?:<[^;&]*>)? &`);
  return types.some((text) => widened.test(text));
}

function listTypeNames(type: ts.Type, depth = 0): string[] {
  const target = (type as ts.TypeReference).target ?? type;
  const bases = target.isClassOrInterface() ? (target.getBaseTypes() ?? []) : [];
  const parts = depth > 8 ? [] : type.isIntersection() ? type.types : bases;
  return [type.symbol?.name ?? [], parts.flatMap((one) => listTypeNames(one, depth + 1))].flat();
}

/** A script gives the owner members under names that it works out, and this could be one. */
function mayBeComputed({ scripts, types, sites }: Texts, remark: Remark): boolean {
  const { node, name, kind, owner = "", owners = [] } = remark;
  const names =
    kind === "export" ? ["exports"] : [owner, ...owners.flatMap((one) => listTypeNames(one))];
  const keys = names.filter((one) => /^\w{3,}$/.test(one)).map(toOwnerKey);
  if (keys.length === 0) return false;
  const namesOwner = new RegExp(
    kind === "export" ? String.raw`exports(?:\[|, \w| = new Proxy)` : keys.join("|"),
    "i",
  );
  const word = escapeName(name);
  const listed = new RegExp(String.raw`[[,]\s*["']${word}["']\s*[,\]]`);
  const declared = new RegExp(String.raw`^(?:export|declare) [\w ]+ ${word}\b`, "m");
  const isInTable = (): boolean =>
    scripts.some((one) => one.includes(name) && listed.test(one)) ||
    (kind !== "export" && types.some((one) => declared.test(one)));
  return scripts
    .filter((script) => script.length <= MAX_PARSED && namesOwner.test(script))
    .flatMap((script) => {
      if (!sites.has(script)) sites.set(script, listComputedSites(script));
      return sites.get(script) ?? [];
    })
    .filter((site) =>
      keys.some((key) => (key.length > 4 ? site.owner.endsWith(key) : site.owner === key)),
    )
    .some(({ names }) => {
      if (names instanceof RegExp) return names.test(name);
      return names === "any" || (names === "data" && !isCalled(node)) || isInTable();
    });
}

const MORE_NAMES: Partial<Record<Remark["kind"], (typeof isCaseBlind)[]>> = {
  option: [isCaseBlind, isWidenedElsewhere],
  member: [hasMoreInClass, mayBeComputed],
  export: [mayBeComputed],
};

/**
 * Types often leave out a name that works, above all those that were written by hand. Returns a
 * test of whether the package's scripts, which are read as text, have it.
 */
export function createScriptSearch(packages: ProductPackage[]): (remark: Remark) => boolean {
  const folders = packages.flatMap(({ folder, typesFolder }) => [folder, typesFolder ?? []].flat());
  let texts: Texts | undefined;
  let dependencies: string[] | undefined;
  const answers = new Map<string, boolean>();

  function isInScripts(remark: Remark): boolean {
    texts ??= {
      scripts: readTexts(folders, SCRIPTS),
      types: readTexts(folders, [".d.ts", ".d.mts", ".d.cts"]),
      sites: new Map(),
    };
    const { name } = remark;
    const holders = texts.scripts.filter((text) => text.includes(name));
    const word = escapeName(name);
    const declared = new RegExp(String.raw`^(?!\s*[*/]).*\b${word}\b`, "m");
    if (!texts.types.some((text) => text.includes(name) && declared.test(text))) {
      const used = new RegExp(
        String.raw`\w\??\.${word}\b(?![\w-])|^\s*(?:async |get )?${word} ?[(:,]`,
        "m",
      );
      if (holders.some((text) => used.test(text))) return true;
    }
    for (const hasMore of MORE_NAMES[remark.kind] ?? []) {
      if (hasMore(texts, remark)) return true;
    }
    const [sibling] = remark.owners?.[0]?.getProperties() ?? [];
    const path = sibling?.declarations?.[0]?.getSourceFile().fileName ?? "";
    if (isCompiled(packages, path)) return false;
    if (holders.some((script) => standsWithOwner(script, remark))) return true;
    const isHome = (folder: string): boolean => path.startsWith(`${folder}/`);
    if (isCalled(remark.node) && folders.some(isHome)) return false;
    // Options are passed on, and data is handed back, as `express.json` does with body-parser.
    dependencies ??= readTexts(
      packages.flatMap((one) =>
        one.dependencies.flatMap((it) => findInstalled(one.folder, it) ?? []),
      ),
      SCRIPTS,
    );
    return dependencies.some((script) => script.includes(name) && standsWithOwner(script, remark));
  }

  return (remark) => {
    if (remark.problem !== "unknown" || !/^[\w$]+$/.test(remark.name)) return false;
    const owner = remark.owners?.map((type) => type.getProperties().map(({ name }) => name));
    const key = `${remark.kind} ${remark.name} ${isCalled(remark.node)} ${remark.owner} ${owner}`;
    if (!answers.has(key)) answers.set(key, isInScripts(remark));
    return answers.get(key) === true;
  };
}
