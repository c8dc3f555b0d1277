import { existsSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import {
  findRepositoryRoot,
  type IgnoreRules,
  InputError,
  loadIgnoreRules,
  readTextFile,
  walkFiles,
} from "@pickled/system/internal";
import { type History, type HistoryOptions, readHistory } from "./history.ts";
import { listFoldersUp, PathSet } from "./path-set.ts";

const MAX_FILE_BYTES = 16 * 2 ** 20;
const NEVER_WALKED = /(?:^|\/)(?:node_modules|site-packages|\.pickled)\/$/;

const SITE_OUTPUT = new RegExp(
  String.raw`(?:^|\/)[._]?(?:dist|build|out|output|site|public|static|html|www|book|docs?|` +
    String.raw`vercel|vitepress)\/$`,
);
const MAX_SITE_DEPTH = 2;
const INDEX_FILE = /(?:^|\/)llms(?:-full)?\.txt$/;

type Host = Pick<HistoryOptions, "env" | "signal">;

const slashed = (path: string): string => path.replaceAll(sep, "/");

/**
 * The files around an audited folder. Every path is from the repository's top, in Unicode's
 * composed form.
 */
export class Repository {
  /** All but what lies in an ignored folder. */
  readonly paths: PathSet;
  /** The audited folder: empty, or ending in `/`. */
  readonly folder: string;
  private readonly top: string;
  private readonly ignoreRules: IgnoreRules;
  private readonly spellings = new Map<string, string>();
  private readonly builtSites: string[] = [];
  private submodules: string[] = [];
  private reading: Promise<History> | undefined;

  private constructor(
    root: string,
    private readonly host: Host,
  ) {
    const above = findRepositoryRoot(root) ?? root;
    const isIgnored =
      above !== root && loadIgnoreRules(above).ignores(`${slashed(relative(above, root))}/`);
    this.top = isIgnored ? root : above;
    this.folder = this.top === root ? "" : `${slashed(relative(this.top, root)).normalize()}/`;
    this.ignoreRules = loadIgnoreRules(this.top);
    // Matching every file against .gitignore would take most of a large audit's time, so
    // `isIgnored` does it on demand.
    const skip = (path: string): boolean => {
      if (!path.endsWith("/")) return false;
      if (NEVER_WALKED.test(path)) return true;
      const isIgnored = this.ignoreRules.ignoresEntry(path);
      if (isIgnored && SITE_OUTPUT.test(path)) this.builtSites.push(path);
      return isIgnored;
    };
    for (const path of walkFiles({ root: this.top, skip }))
      this.spellings.set(path.normalize(), path);
    this.paths = new PathSet(this.spellings.keys());
  }

  static async open(root: string, host: Host): Promise<Repository> {
    const repository = new Repository(realpathSync(root), host);
    const modules = (await repository.tryRead(".gitmodules")) ?? "";
    repository.submodules = Array.from(
      modules.matchAll(/^[ \t]*path[ \t]*=(.+)$/gm),
      ([, path = ""]) => path.trim(),
    );
    return repository;
  }

  private absolute(path: string): string {
    return join(this.top, this.spellings.get(path) ?? path);
  }

  /**
   * The walk misses empty folders and whatever lies behind a symbolic link, so the disk has the
   * last word.
   */
  exists(path: string): boolean {
    return this.paths.has(path) || existsSync(this.absolute(path));
  }

  isIgnored(path: string): boolean {
    return this.ignoreRules.ignores(path);
  }

  /** Each llms.txt that git ignores, by name or with a built site. It is published all the same. */
  findGeneratedIndexes(): string[] {
    const skip = (path: string): boolean =>
      NEVER_WALKED.test(path) || path.split("/").length > MAX_SITE_DEPTH + 1;
    const built = this.builtSites.flatMap((site) =>
      walkFiles({ root: join(this.top, site), skip }).map((path) => site + path),
    );
    return [...this.paths.files, ...built].filter(
      (path) => INDEX_FILE.test(path) && this.isIgnored(path),
    );
  }

  /** Whether a clone may rightly lack the path: git ignores it, or it lies in a submodule. */
  mayBeAbsent(path: string): boolean {
    if (this.isIgnored(path) || this.isIgnored(`${path}/`)) return true;
    return listFoldersUp(path).some((folder) => this.submodules.includes(folder));
  }

  /** Where a path leads once links are followed. It starts with `../` outside the repository. */
  target(path: string): string | undefined {
    const absolute = this.absolute(path);
    return existsSync(absolute)
      ? slashed(relative(this.top, realpathSync(absolute))).normalize()
      : undefined;
  }

  async read(path: string): Promise<string> {
    // A link in someone's pull request must not carry this machine's files into a CI log.
    if (this.target(path)?.startsWith("../")) {
      const message = `${path} is a link to a file outside the repository. Copy the file in, or ignore it.`;
      throw new InputError({ code: "outside-repository", message });
    }
    return readTextFile({ path: this.absolute(path), label: path, maxBytes: MAX_FILE_BYTES });
  }

  /**
   * For a file that is only evidence about another: where it cannot be read, nothing is concluded.
   */
  async tryRead(path: string): Promise<string | undefined> {
    return this.read(path).catch(() => undefined);
  }

  history(): Promise<History> {
    this.reading ??= readHistory({ top: this.top, present: this.paths, ...this.host });
    return this.reading;
  }

  /** What history lacked, if it was needed at all. */
  async historyGap(): Promise<string | undefined> {
    return (await this.reading)?.gap;
  }
}
