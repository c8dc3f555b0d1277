import { posix } from "node:path";
import { Minimatch } from "minimatch";
import { type AgentFile, isPortable, isPublished } from "../agent-files.ts";
import { dateReference } from "../paths/age.ts";
import { findMissingEntries } from "../paths/diagrams.ts";
import { findMentions, type Mention } from "../paths/mentions.ts";
import {
  BORROWED_FOLDER,
  COMMONPLACE_NAME,
  DATA_ENDING,
  FILE_ENDING,
  GENERATED_FOLDER,
  HIDDEN_FOLDER,
  isExampleName,
  PERSONAL_FOLDER,
} from "../paths/names.ts";
import { saysWished } from "../paths/wording.ts";
import { findLikelyPath } from "../repository/likely-path.ts";
import { classifyImport, type Packages } from "../repository/packages.ts";
import { getName, getParent, listFoldersUp, resolveFrom } from "../repository/path-set.ts";
import type { Repository } from "../repository/repository.ts";
import type { Fault } from "../types.ts";

/**
 * With this many deleted files on record, a path that history never saw most likely never was this
 * project's.
 */
const TELLING_HISTORY = 20;
const ARCHIVE = /(?:^|\/)[._]?archived?s?\//i;
const MAX_WILDCARDS = 4;
/**
 * Folders of code. Without an ending or a last slash, `docs/fix-typo` may be a branch and
 * `tools/list` a method.
 */
const CODE_FOLDER = /^(?:\.\/|(?:src|scripts?|packages|crates|apps|pkg|cmd)\/)/;
const MODULE_ENDINGS = ["ts", "tsx", "js", "jsx", "mjs", "py", "rs", "go", "md", "mdx", "sh"];

interface Place {
  /** From the repository's top. */
  path: string;
  /** The folder that the reference starts from. */
  base: string;
}

interface Dead extends Place {
  wasDeleted: boolean;
}

/** The part of a path that can be looked for below any folder. */
const takeTail = (path: string): string => posix.normalize(path).replace(/^(?:\.\.\/)+|\/$/g, "");

function listPlaces(file: AgentFile, path: string): Place[] {
  const bases = new Set([...file.bases, ...listFoldersUp(getParent(file.path))]);
  return [...bases].flatMap((base) => {
    const resolved = resolveFrom(base, path);
    return resolved === undefined ? [] : [{ path: resolved, base }];
  });
}

/** An import names a module with no ending, or with `.js` for a TypeScript file. */
function isModuleName({ paths }: Repository, path: string): boolean {
  const stem = takeTail(path.startsWith(".") ? path.replace(/\.js$/, "") : path);
  return (
    !path.endsWith("/") &&
    MODULE_ENDINGS.some((ending) => paths.endingIn(`${stem}.${ending}`).length > 0)
  );
}

async function judgeGlob(
  repository: Repository,
  file: AgentFile,
  mention: Mention,
): Promise<Dead | undefined> {
  const { path } = mention;
  const tail = takeTail(path);
  const isPlain =
    tail.split(/\*+|\{/).length <= MAX_WILDCARDS + 1 &&
    !/\.\.|^\*/.test(tail) &&
    tail.includes("/");
  if (!isPlain || PERSONAL_FOLDER.test(path)) return undefined;
  const start = tail.split(/[*{[]/)[0] as string;
  const glob = new Minimatch(`**/${tail}`, { dot: true, noext: true });
  const fits = (candidate: string): boolean => candidate.includes(start) && glob.match(candidate);
  if (repository.paths.find(fits) !== undefined) return undefined;
  const places = listPlaces(file, path);
  if (places.some((place) => repository.mayBeAbsent(place.path))) return undefined;
  const former = (await repository.history()).former.find(fits);
  const place = places.find(({ base }) => former?.startsWith(posix.join(base, start)));
  const age = place && former && (await dateReference(repository, file, mention, former));
  return place && age === "outlived" ? { ...place, wasDeleted: true } : undefined;
}

/** Whether a reference that history knows is specific enough to mean that same file. */
function meansFormerPath(
  file: AgentFile,
  { path, isStated, within }: Mention,
  base: string | undefined,
): boolean {
  const tail = takeTail(path);
  if (
    isPublished(file) &&
    base !== (file.skillFolder ?? getParent(file.path)) &&
    tail.split("/").length < 3
  )
    return false;
  // One word, such as `projects/`, means a folder beside the file and not one far above it.
  if (!tail.includes("/") && path.endsWith("/"))
    return (
      base !== undefined &&
      file.bases.includes(base) &&
      within !== "command" &&
      !isExampleName(tail)
    );
  if (path.replace(/^\.\//, "").includes("/"))
    return base !== undefined || (isStated && tail.includes("/"));
  // A bare name that history has only somewhere else may be chance, as `Node.js` or `form.md` is.
  if (base === undefined && (within === "prose" || /\.(?:md|mdx|txt)$/.test(tail))) return false;
  return isStated && FILE_ENDING.test(tail) && !COMMONPLACE_NAME.test(tail) && !isExampleName(tail);
}

/**
 * Without history's word, a reference must look like a path and start in a folder that is there.
 */
function isAnchored(
  { paths }: Repository,
  file: AgentFile,
  mention: Mention,
  place: Place,
): boolean {
  const { path, isStated, isCertain } = mention;
  const rest = takeTail(path).split("/").slice(1).join("/");
  const looksLikePath =
    isCertain || FILE_ENDING.test(path) || path.endsWith("/") || CODE_FOLDER.test(path);
  if (!isStated || !looksLikePath || (rest === "" && (!isCertain || path.endsWith("/"))))
    return false;
  if (
    (isPublished(file) || isPortable(file)) &&
    (rest === "" || place.base !== (file.skillFolder ?? getParent(file.path)))
  )
    return false;
  const existing = listFoldersUp(place.path).find((folder) => paths.folders.has(folder)) ?? "";
  const missing = place.path.slice(existing.length);
  if (isExampleName(missing) || missing.includes("[") || HIDDEN_FOLDER.test(path)) return false;
  return rest === "" || existing.length >= place.path.length - rest.length - 1;
}

async function judgePath(
  repository: Repository,
  file: AgentFile,
  mention: Mention,
  mayBeImport: boolean,
): Promise<Dead | undefined> {
  const tail = takeTail(mention.path);
  const places = listPlaces(file, mention.path);
  if (places.length === 0 || places.some(({ path }) => repository.exists(path))) return undefined;
  if (repository.paths.endingIn(tail).length > 0 || isModuleName(repository, mention.path))
    return undefined;
  if (places.some(({ path }) => repository.mayBeAbsent(path))) return undefined;
  // A folder that the file also names in the home folder is the reader's own.
  if (file.text.includes(`~/${tail}`) || PERSONAL_FOLDER.exec(`${tail}/`)?.[0] === `${tail}/`)
    return undefined;

  const { former } = await repository.history();
  const exact = places.find(({ path }) => former.has(path));
  if (mayBeImport && !(exact && /\.\w+$|\/$/.test(mention.path))) return undefined;
  const namesakes = former.endingIn(tail);
  const deleted =
    exact?.path ?? namesakes.find((path) => !BORROWED_FOLDER.test(path.slice(0, -tail.length)));
  const age = deleted && (await dateReference(repository, file, mention, deleted));
  if (deleted && age === "outlived" && meansFormerPath(file, mention, exact?.base))
    return { path: deleted, base: exact?.base ?? "", wasDeleted: true };
  if (age && age !== "later" && !mention.isCertain) return undefined;
  const place = places.find((candidate) => isAnchored(repository, file, mention, candidate));
  if (place === undefined) return undefined;
  // A folder or a data file that git never saw is most often one that a program fills.
  const isMadeAtRunTime =
    !mention.isCertain &&
    (mention.path.endsWith("/") ? !CODE_FOLDER.test(mention.path) : DATA_ENDING.test(mention.path));
  // Nobody counted the lines of a file that never was.
  const isSampleOutput = /:\d+$/.test(mention.ref);
  const isDoubtful =
    former.files.size >= TELLING_HISTORY &&
    (isMadeAtRunTime || isSampleOutput || !repository.paths.folders.has(getParent(place.path)));
  return isDoubtful ? undefined : { ...place, wasDeleted: former.has(place.path) };
}

async function toFault(
  repository: Repository,
  file: AgentFile,
  ref: string,
  line: number,
  dead: Dead,
): Promise<Fault> {
  const likely = /[*{]/.test(dead.path) ? undefined : await findLikelyPath(repository, dead.path);
  const fromBase = likely?.startsWith(`${dead.base}/`)
    ? likely.slice(dead.base.length + 1)
    : likely;
  const suggestion =
    fromBase && repository.paths.folders.has(likely as string) ? `${fromBase}/` : fromBase;
  const state = /[*{]/.test(dead.path) ? "matches no file" : "does not exist";
  const message = `${ref} ${state}${dead.wasDeleted ? ", though it once did" : ""}.`;
  return { rule: "broken-path", file: file.path, line, message, ref, suggestion };
}

export async function checkPaths(
  repository: Repository,
  packages: Packages,
  file: AgentFile,
): Promise<Fault[]> {
  if (file.kind === "llms-full" || ARCHIVE.test(file.path.slice(repository.folder.length)))
    return [];
  const faults: Fault[] = [];
  // In a portable file, a block with no language is a form to fill in, or a sample of output.
  const codeBlocks = file.markdown.codeBlocks.filter((one) => one.language || !isPortable(file));
  for (const mention of findMentions({ ...file.markdown, codeBlocks })) {
    const isFirm = !mention.isOffered && (mention.isStated || FILE_ENDING.test(mention.path));
    if (isPortable(file) && !isFirm) continue;
    const asImport = classifyImport(packages, mention.path);
    if (GENERATED_FOLDER.test(mention.path) || asImport === "exported") continue;
    const dead = await (/[*{]/.test(mention.path) ? judgeGlob : judgePath)(
      repository,
      file,
      mention,
      asImport !== undefined,
    );
    if (dead) faults.push(await toFault(repository, file, mention.ref, mention.line, dead));
  }
  const bases = isPublished(file)
    ? [getParent(file.path)]
    : listPlaces(file, ".").map(({ base }) => base);
  for (const entry of file.markdown.codeBlocks.flatMap((one) =>
    findMissingEntries(repository, one, bases),
  )) {
    const { ref, line, path, context } = entry;
    const { former } = await repository.history();
    const wasDeleted = former.has(path);
    const age = wasDeleted ? await dateReference(repository, file, entry, path) : undefined;
    const isOwn = file.skillFolder !== undefined && path.startsWith(`${file.skillFolder}/`);
    const mayBeUnmade =
      isExampleName(getName(path)) ||
      saysWished(context) ||
      (!isOwn && (isPortable(file) || HIDDEN_FOLDER.test(path))) ||
      (!wasDeleted && former.files.size >= TELLING_HISTORY);
    if (GENERATED_FOLDER.test(path) || (age !== "outlived" && mayBeUnmade)) continue;
    faults.push(await toFault(repository, file, ref, line, { path, base: "", wasDeleted }));
  }
  return faults;
}
