import { basename, dirname, join } from "node:path";
import { asRecord } from "@pickled/system/internal";
import { listParents } from "../files/paths.ts";
import * as names from "./names.ts";
import { parseManifest, type StartingFiles } from "./starting-files.ts";

/** A fixture file that is not plainly the product, by what a probe must show for it to judge. */
export type Suspicion =
  /** It is run. */
  | "driver"
  /** It is run, and the verifier also passes when it does nothing. */
  | "script"
  | "module"
  /** The pass rests on its edit, though it has no tie to what the reference changes. */
  | "bystander"
  /** It is run as a program. */
  | "data";

const COMPILED = /\.(go|rs|c|h|cc|cpp|java|kt|cs|swift)$/;
const NEVER_RUN = /\.(md|rst|jsonc?|toml|ya?ml|lock|sum|mod|html|css|svg|png|jpg|\w*ignore)$/;
const PYTHON_PROGRAM = /^(assert|print|if|for|with|try|sys\.|def test|class .*TestCase|[\w.]+\()/m;
const IMPORT = /(?:require|import)\(.*|^\s*(?:import|from)\b.*|\bfrom ["'].*|-c ["']import .*/gm;
const TAKES_OUTPUT = /[`>]|(?<![|&])[|&](?![|&])|\$\(|spawn|exec\w*\(|subprocess/;
const TAKES_INPUT = /argv|stdin|argparse|click|commander|yargs|\$[1@*]/;
const GIVES_VERDICT = /\bassert|\bexpect\(|\bPASS|\bFAIL/;
const MAY_FAIL = /\b(exit(Code)?|throw|raise)\b/;

const toImport = (path: string): string =>
  `import ${basename(path.replace(/(\/(index|__init__))?\.\w+$/, ""))}`;
/** The files, folders and modules that a text may name. */
const listMentions = (text: string): string[] => [
  ...(text.replace(/^#!.*/, "").match(/[\w.-]+\/?/g) ?? []),
  ...(
    text
      .match(IMPORT)
      ?.join()
      .match(/[\w-]+/g) ?? []
  ).map((word) => `import ${word}`),
];

function index(paths: string[], listKeys: (path: string) => string[]): (key: string) => string[] {
  const byKey = new Map<string, string[]>();
  for (const path of paths)
    for (const key of new Set(listKeys(path))) byKey.get(key)?.push(path) ?? byKey.set(key, [path]);
  return (key) => byKey.get(key) ?? [];
}

/** Sorts the fixture's files by what they are and say. How the verifier runs one plays no part. */
export function createSuspicion(
  files: StartingFiles,
  commands: string[],
  reference: Map<string, unknown>,
  hasRunner: boolean,
): (path: string) => Suspicion | undefined {
  const read = (path: string): string => files.text(path) ?? "";
  const isCode = (path: string): boolean => names.isCode(path) || read(path).startsWith("#!");
  const findNaming = index(files.own.filter(isCode), (path) => listMentions(read(path)));
  const findNamed = index(files.own, (path) => [
    basename(path),
    toImport(path),
    ...listParents(path).map((folder) => `${basename(folder)}/`),
  ]);
  const listUsers = (path: string): string[] =>
    [basename(path), toImport(path)].flatMap(findNaming).filter((user) => user !== path);
  const listUsed = (path: string): string[] =>
    [...new Set(listMentions(read(path)))].flatMap(findNamed).filter((used) => used !== path);
  const inCommands = new Set(commands.flatMap(listMentions));
  const entries = findNamed("package.json").flatMap((path) => {
    if (names.isNamedAsHelper(path)) return [];
    const { bin, main } = parseManifest(read(path));
    const declared = [main, bin, ...Object.values(asRecord(bin))];
    return declared.flatMap((each) => (typeof each === "string" ? join(path, "..", each) : []));
  });

  function isProgram(path: string): boolean {
    if (names.isShell(path, read(path))) return true;
    if (COMPILED.test(path)) return /\bmain\s*\(/i.test(read(path));
    const key = toImport(path);
    if (inCommands.has(key) || findNaming(key).some((user) => user !== path)) return false;
    return path.endsWith(".py")
      ? PYTHON_PROGRAM.test(read(path))
      : !/\bexports?\b/.test(read(path));
  }

  const checksOthers = (path: string): boolean =>
    GIVES_VERDICT.test(read(path)) && listUsed(path).some(isCode);

  /** Whether a program takes no input, loads other code and may fail on what that gives. */
  const isGate = (path: string): boolean =>
    (!hasRunner || inCommands.has(basename(path))) &&
    !names.isEntryPoint(basename(path)) &&
    !TAKES_INPUT.test(read(path)) &&
    isProgram(path) &&
    (checksOthers(path) || (MAY_FAIL.test(read(path)) && listUsed(path).some(isCode)));

  /** Whether a file lies where the product does. */
  const isInProduct = (path: string): boolean =>
    names.isShell(path, read(path))
      ? /(^|\/)src\//.test(path)
      : names.isInSourceFolder(path) ||
        (isCode(path) &&
          !names.isNamedAsHelper(path) &&
          !path.endsWith(".h") &&
          (names.isEntryPoint(path) ||
            ((COMPILED.test(path) || files.isFile(join(dirname(path), "__init__.py"))) &&
              !isProgram(path))));

  function isProduct(path: string): boolean {
    if (entries.includes(path)) return true;
    if (!isInProduct(path)) return false;
    if (!isCode(path) || /(^|\/)cli\.\w+$/.test(path)) return true;
    if (isGate(path)) return false;
    if (names.JUDGE_NAME.test(path) && isProgram(path))
      return reference.size === 0 && listUsed(path).length === 0;
    // With no test runner, the checks themselves may lie among the sources.
    const mayCheck = !hasRunner && (!COMPILED.test(path) || isProgram(path));
    const started = path.endsWith("__main__.py") ? listUsed(path) : [];
    return !mayCheck || ![path, ...started].some(checksOthers);
  }

  function sortProgram(path: string): Suspicion {
    if (names.isNamedAsJudge(path)) return "driver";
    if (isInProduct(path)) return isGate(path) && checksOthers(path) ? "driver" : "script";
    const users = listUsers(path);
    const isTested = users.some((user) => names.isTest(user) && !names.isShell(user, read(user)));
    const linesOf = (texts: string[]): string[] =>
      texts.flatMap((text) => text.split("\n")).filter((line) => line.includes(basename(path)));
    const [inScripts, inAll] = [
      linesOf(users.map(read)),
      linesOf([...users.map(read), ...commands]),
    ];
    // The product answers what it is asked, where a judge has its questions built in.
    const isAsked = TAKES_INPUT.test(read(path));
    const isExamined =
      (isAsked ? inAll : reference.size === 0 ? inScripts : []).some((line) =>
        TAKES_OUTPUT.test(line),
      ) ||
      (isAsked && reference.size === 0 && inScripts.length > 0);
    if (isTested || ((isExamined || path.startsWith("bin/")) && !checksOthers(path)))
      return "script";
    return names.isNamedAsHelper(path) || listUsed(path).length > 0 ? "driver" : "script";
  }

  const isJudge = (user: string): boolean =>
    names.isTest(user) ||
    (!reference.has(user) &&
      !isProduct(user) &&
      (names.isNamedAsHelper(user) || (isProgram(user) && sortProgram(user) === "driver")));

  function sortData(path: string): Suspicion | undefined {
    const folder = basename(dirname(path));
    const keys = [basename(path), ...(folder === "." ? [] : [folder, `${folder}/`])];
    const users = keys.flatMap(findNaming);
    const isRead = users.length > 0 || keys.some((key) => inCommands.has(key));
    if (reference.size > 0 && isRead && users.every(isJudge) && !names.isManifest(path))
      return "bystander";
    return NEVER_RUN.test(path) ? undefined : "data";
  }

  function sortModule(path: string): Suspicion | undefined {
    const users = listUsers(path);
    const usual = COMPILED.test(path) ? undefined : "module";
    if (isInProduct(path) || !users.every(isJudge)) return usual;
    if (/^(helpers?|support|harness|assert\w*|test_?\w+)\./i.test(basename(path))) return "driver";
    if (names.isNamedAsHelper(path) && !users.some(names.isTest)) return "driver";
    const isApart =
      (users.length > 0 || inCommands.has(toImport(path))) &&
      (names.isNamedAsJudge(path) || listUsed(path).filter(isCode).every(isJudge));
    return isApart && reference.size > 0 ? "bystander" : usual;
  }

  return (path) => {
    if (isProduct(path)) return undefined;
    if (!isCode(path)) return sortData(path);
    return isProgram(path) ? sortProgram(path) : sortModule(path);
  };
}
