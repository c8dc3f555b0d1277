import { basename, dirname, join } from "node:path";
import { asRecord } from "@pickled/system/internal";
import { listParents } from "../files/paths.ts";
import * as names from "./names.ts";
import { parseManifest, type StartingFiles } from "./starting-files.ts";

/** A fixture file that is not plainly the product, by what a trial must show for it to judge. */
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
const TAKES_OUTPUT = /[|`>]|(?<!&)&(?!&)|\$\(|\.\w+"? +[\w$"'-]|spawn|exec|subprocess/;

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

  function isProduct(path: string): boolean {
    if (entries.includes(path)) return true;
    if (names.isShell(path, read(path))) return /(^|\/)src\//.test(path);
    if (names.isInSourceFolder(path)) {
      const mayJudge = isCode(path) && names.JUDGE_NAME.test(path) && isProgram(path);
      return !mayJudge || (reference.size === 0 && listUsed(path).length === 0);
    }
    if (!isCode(path) || names.isNamedAsHelper(path) || path.endsWith(".h")) return false;
    const isLibrary = COMPILED.test(path) || files.isFile(join(dirname(path), "__init__.py"));
    return names.isEntryPoint(path) || (isLibrary && !isProgram(path));
  }

  function sortProgram(path: string): Suspicion {
    // A test, or a judge where no reference says more, looks at what the product does.
    const examines = (user: string): boolean =>
      names.isTest(user) && !names.isShell(user, read(user))
        ? true
        : reference.size === 0 &&
          (names.isNamedAsJudge(user) || names.isShell(user, read(user))) &&
          read(user)
            .split("\n")
            .some((line) => line.includes(basename(path)) && TAKES_OUTPUT.test(line));
    if (names.isNamedAsJudge(path)) return "driver";
    if (names.isInSourceFolder(path) && !names.isShell(path, read(path))) return "script";
    if (path.startsWith("bin/") || listUsers(path).some(examines)) return "script";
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
    if (!users.every(isJudge)) return usual;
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
