import ts from "typescript";
import type { ProductPackage } from "./packages.ts";
import type { Remark } from "./remarks.ts";

const MAX_TEXT = 32 * 2 ** 20;
const NOT_SHIPPED = ["node_modules", "test", "tests", "__tests__", "examples", "docs", "fixtures"];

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

/** Types with a script of the same name beside them were compiled with it, and can be trusted. */
function isCompiled({ owners = [] }: Remark): boolean {
  const path = owners[0]?.getProperties()[0]?.declarations?.[0]?.getSourceFile().fileName ?? "";
  return !/\.d\.[cm]?ts$/.test(path) || ts.sys.fileExists(path.replace(/d\.([cm]?)ts$/, "$1js"));
}

/**
 * Types that were written by hand often leave out a name that works. Returns a test of whether the
 * package's scripts, which are read as text, give cause to think so.
 */
export function createRuntimeDoubt(packages: ProductPackage[]): (remark: Remark) => boolean {
  const folders = packages.flatMap(({ folder, typesFolder }) => [folder, typesFolder ?? []].flat());
  let texts: { scripts: string[]; types: string[] } | undefined;
  const answers = new Map<string, boolean>();

  function isInScripts(remark: Remark): boolean {
    texts ??= {
      scripts: readTexts(folders, [".js", ".mjs", ".cjs"]),
      types: readTexts(folders, [".d.ts", ".d.mts", ".d.cts"]),
    };
    const { name, kind, owner = "" } = remark;
    const holders = texts.scripts.filter((text) => text.includes(name));
    const word = name.replaceAll("$", "\\$");
    const defined = new RegExp(
      String.raw`\w\??\.${word}\b(?![\w-])|^\s*(?:async |get )?${word} ?[(:,]`,
      "m",
    );
    const declared = new RegExp(String.raw`^(?!\s*[*/]).*\b${word}\b`, "m");
    const isTyped = texts.types.some((text) => text.includes(name) && declared.test(text));
    if (!isTyped) return holders.some((text) => defined.test(text));
    if (kind !== "option" || isCompiled(remark)) return false;
    const read = new RegExp(String.raw`(?:opts|options|config)\??\.${word}\b`, "i");
    return holders.some((text) => text.includes(owner.replace(/.*\./, "")) && read.test(text));
  }

  return (remark) => {
    if (remark.problem !== "unknown" || !/^[\w$]+$/.test(remark.name)) return false;
    const key = `${remark.kind} ${remark.owner} ${remark.name}`;
    if (!answers.has(key)) answers.set(key, isInScripts(remark));
    return answers.get(key) === true;
  };
}
