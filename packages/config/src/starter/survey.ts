import { join, posix } from "node:path";
import { InputError, loadIgnoreRules, tryStat, walkFiles } from "@pickled/system/internal";
import schema from "../../schema.json" with { type: "json" };

/** What a repository holds for agents to read. Paths are relative to it. */
export interface Survey {
  readme?: string;
  /** The docs' pages, and one glob that stands for them and the README. */
  pages: string[];
  glob?: string;
  /** Globs for what had to be left out to keep within a source's size. */
  exclude: string[];
  bytes: number;
  llms?: string;
  instructions?: string;
  skills: string[];
  /** The folders that hold a package.json, the shallowest first. */
  packages: string[];
}

const MAX_BYTES: number = schema.definitions.source.properties.maxBytes.default;
const PAGE = /\.(?:mdx?|rst)$/i;
const NOT_A_PAGE =
  /(?:^|\/)(?:readme|licen[sc]e|contributing|code_of_conduct|security|agents|claude|skill)\.\w+$/i;
const DOCS_FOLDER =
  /^(?:.*?\/)??(?:docs?|documentation|website|site|www|content|guides?|book|manual|wiki)\//i;
const NOT_SHIPPED =
  /(?:^|\/)(?:tests?|__tests__|e2e|fixtures?|templates?|examples?|playgrounds?|vendor|benchmarks?)\//;
const SKIPPED = /(?:^|\/)(?:node_modules|versioned_docs|i18n|\.(?!claude\/|agents\/)[^/]+)\/$/;
const LANGUAGE =
  /^(?:ar|bg|cs|de|es|fa|fr|he|hi|id|it|ja|ko|nl|pl|pt|ru|sv|th|tr|uk|vi|zh)(?:[-_]\w{2,4})?$/i;
const ABOUT_THE_PAST =
  /(?:^|\/)(?:blog|news|releases?|release-notes|changelogs?|changes|history)(?:\/|\.\w+$)/i;

const countDepth = (path: string): number => path.split("/").length;
const escapeGlob = (path: string): string => path.replace(/[[\]{}()*?!,]/g, "\\$&");

/** The deepest folder that holds all of these files, with its last slash. */
function findSharedFolder(files: string[]): string {
  let folder = (files[0] ?? "").replace(/[^/]*$/, "");
  while (!files.every((file) => file.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}

function findDocsFolders(pages: string[]): string[] {
  const counts = new Map<string, number>();
  for (const page of pages.filter((one) => !one.startsWith("."))) {
    const folder = DOCS_FOLDER.exec(page)?.[0];
    if (folder && !NOT_SHIPPED.test(folder)) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  const [largest] = [...counts].sort((a, b) => b[1] - a[1]).map(([folder]) => folder);
  const examples = pages.filter((page) => /^examples\/[^/]+$/.test(page));
  return [...(largest ? [largest] : []), ...(examples.length >= 5 ? ["examples/"] : [])];
}

/** The folders of translations, which repeat the docs. */
function findTranslations(pages: string[]): string[] {
  const folders = pages.flatMap((page) => {
    const parts = page.split("/");
    const at = parts.findIndex((part) => LANGUAGE.test(part));
    return at < 0 ? [] : [`${parts.slice(0, at + 1).join("/")}/`];
  });
  return [...new Set(folders)].filter((one) => pages.some((page) => !page.startsWith(one)));
}

function surveyDocs(
  dir: string,
  files: string[],
  folders: string[],
  readme?: string,
): Pick<Survey, "pages" | "glob" | "exclude" | "bytes"> {
  const measure = (paths: string[]): number =>
    paths.reduce((sum, path) => sum + (tryStat(join(dir, path))?.size ?? 0), 0);
  const isUnder = (path: string, roots: string[]): boolean =>
    roots.some((one) => path.startsWith(one));
  const all = files.filter(
    (file) => PAGE.test(file) && !file.startsWith(".") && isUnder(file, folders),
  );
  let leftOut = findTranslations(all);
  const listPages = (): string[] =>
    [...new Set([readme ?? [], all].flat())].filter((one) => !isUnder(one, leftOut));
  while (measure(listPages()) > MAX_BYTES) {
    // What tells of the past goes first, and then the largest folder.
    const pages = listPages();
    const past = pages.flatMap((page) => {
      const found = ABOUT_THE_PAST.exec(page);
      return found ? [page.slice(0, found.index + found[0].length)] : [];
    });
    const parents = [...new Set(pages.map((page) => page.replace(/[^/]*$/, "")))];
    const sizes = parents.map((one) => ({
      one,
      size: measure(pages.filter((page) => page.replace(/[^/]*$/, "") === one)),
    }));
    const largest = sizes
      .filter(({ one }) => !parents.some((it) => it !== one && it.startsWith(one)))
      .sort((a, b) => b.size - a.size)[0];
    leftOut = [...leftOut, ...(past.length > 0 ? new Set(past) : [largest?.one ?? ""])];
  }

  const pages = listPages();
  const globs = folders.flatMap((folder) => {
    const own = pages.filter(
      (page) => page.startsWith(folder) && (page !== readme || folder === ""),
    );
    const endings = [...new Set(own.map((page) => posix.extname(page).slice(1)))];
    const ending = endings.length > 1 ? `{${endings.join(",")}}` : endings[0];
    return own.length > 0 ? [`${escapeGlob(findSharedFolder(own))}**/*.${ending}`] : [];
  });
  const parts = [...(readme && globs.length > 0 ? [readme] : []), ...globs];
  const roots = globs.map((glob) => glob.replace(/\*\*.*/, ""));
  return {
    pages,
    glob: parts.length > 1 ? `{${parts.join(",")}}` : parts[0],
    exclude: leftOut
      .map(escapeGlob)
      .filter((one) => isUnder(one, roots))
      .map((one) => one.replace(/\/$/, "/**")),
    bytes: measure(pages),
  };
}

/** `docs` names the docs' folder or file, relative to `dir`, in place of a search for them. */
export function surveyRepository(dir: string, docs: string | undefined): Survey {
  const walk = (root: string): string[] =>
    tryStat(root)?.isDirectory()
      ? walkFiles({ root, ignoreRules: loadIgnoreRules(root), skip: (path) => SKIPPED.test(path) })
      : [];
  const files = walk(dir).sort((a, b) => countDepth(a) - countDepth(b));
  const find = (pattern: RegExp): string | undefined =>
    files.find(
      (file) => pattern.test(file) && !NOT_SHIPPED.test(file) && tryStat(join(dir, file))?.size,
    );
  const readme = find(/^readme\.md$/i) ?? find(/^readme(?:\.(?:mdx|markdown|rst|txt|adoc))?$/i);
  const rest = {
    llms: find(/(?:^|\/)llms\.txt$/),
    instructions: find(/^AGENTS\.md$/) ?? find(/^CLAUDE\.md$/),
    skills: files
      .filter((file) => /\/SKILL\.md$/.test(file) && !NOT_SHIPPED.test(file))
      .map(posix.dirname),
    packages: files
      .filter((file) => /(?:^|\/)package\.json$/.test(file) && !NOT_SHIPPED.test(file))
      .map(posix.dirname),
  };
  if (docs === undefined) {
    const folders = findDocsFolders(
      files.filter((file) => PAGE.test(file) && !NOT_A_PAGE.test(file)),
    );
    return { ...rest, readme, ...surveyDocs(dir, files, folders, readme) };
  }
  if (tryStat(join(dir, docs))?.isFile())
    return { ...rest, readme: docs, ...surveyDocs(dir, [], [], docs) };
  const folder = docs === "" ? "" : `${docs}/`;
  const found = surveyDocs(
    dir,
    walk(join(dir, docs)).map((file) => folder + file),
    [folder],
  );
  if (found.glob) return { ...rest, readme, ...found };
  const message = `\`docs\` names ${docs || "."}, which is no file, and no folder with Markdown, MDX or reStructuredText pages.`;
  throw new InputError({ code: "bad-option", message });
}
