import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readSync, realpathSync } from "node:fs";
import { isAbsolute, join, posix, resolve } from "node:path";
import type { SourceDocument } from "@pickled/scoring";
import {
  describeFileError,
  findRepositoryRoot,
  InputError,
  loadIgnoreRules,
  readTextFile,
  walkFiles,
} from "@pickled/system/internal";
import picomatch from "picomatch";
import { statOf } from "../load/config-file.ts";
import type { Project, SourceSpec } from "../types.ts";
import { answerKeyTest, isWithin, projectPath } from "./file.ts";
import { tooLarge } from "./too-large.ts";

type Codebase = Extract<SourceSpec, { kind: "codebase" }>;

/** As much as git reads to tell text from binary. */
const SNIFF_BYTES = 8000;

function isBinary(path: string, label: string): boolean {
  const buffer = Buffer.alloc(SNIFF_BYTES);
  let head: Buffer;
  try {
    const descriptor = openSync(path, "r");
    head = buffer.subarray(0, readSync(descriptor, buffer));
    closeSync(descriptor);
  } catch (error) {
    const message = `Cannot read ${label}: ${describeFileError(error)}. Fix that, or add it to exclude.`;
    throw new InputError({ code: "file-unreadable", message });
  }
  // UTF-16 is full of zero bytes, but it is someone's text: reading it gives a message, where skipping would not.
  if (["fffe", "feff"].includes(head.toString("hex", 0, 2))) return false;
  return (
    head.includes(0) ||
    head.toString("latin1", 0, 5) === "%PDF-" ||
    (!isUtf8(head) && head.some((byte) => byte < 9 || byte === 0x1a))
  );
}

/** The folder to walk, and a glob for the paths below it. A plain folder stands for all that it holds. */
function splitGlob(project: Project, glob: string): { root: string; pattern: string } {
  const literal = resolve(project.dir, glob);
  const stats = statOf(literal);
  if (stats?.isDirectory()) return { root: literal, pattern: "**" };
  const { base, glob: pattern } = picomatch.scan(glob, { unescape: true });
  if (pattern !== "" && !stats) return { root: resolve(project.dir, base), pattern };
  return { root: resolve(literal, ".."), pattern: posix.basename(glob).replace(/[^\w.-]/g, "\\$&") };
}

function matchingPaths(project: Project, { glob, exclude }: Codebase): { root: string; paths: string[] } {
  const { root, pattern } = splitGlob(project, glob);
  if (!statOf(root)?.isDirectory()) return { root, paths: [] };
  const isIncluded = picomatch(pattern);
  const excluded = exclude.filter(Boolean).map((one) => (isAbsolute(one) ? projectPath(project, one) : one));
  const matchesExclude = picomatch(
    excluded.map((one) => posix.normalize(one).replace(/(.)\/$/, "$1")),
    { dot: true },
  );
  const maxDepth = pattern.includes("**") ? Infinity : pattern.split("/").length;
  const namesDotFolder = /(^|[/{,(|])\./.test(pattern);

  function skip(path: string): boolean {
    const name = posix.basename(path);
    const bare = path.replace(/\/$/, "");
    if (name === ".env" || name === ".pickled") return true;
    // The second form lets `**/*.test.ts` apply to a glob that starts with `../`.
    if (matchesExclude(projectPath(project, join(root, bare))) || matchesExclude(bare)) return true;
    if (bare === path) return !isIncluded(path);
    if (name === "node_modules") return !pattern.includes(name);
    return path.split("/").length > maxDepth || (name.startsWith(".") && !namesDotFolder);
  }

  try {
    return { root, paths: walkFiles({ root, ignoreRules: loadIgnoreRules(root), skip }) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError({ code: error.code, message: error.message.replace(root, projectPath(project, root) || ".") });
  }
}

/** Every text file that the glob matches, sorted by path. */
export async function readCodebase(
  project: Project,
  source: Codebase,
  signal?: AbortSignal,
): Promise<SourceDocument[]> {
  const { root, paths } = source.glob === "" ? { root: project.dir, paths: [] } : matchingPaths(project, source);
  const isAnswerKey = answerKeyTest(project);
  const homes = [findRepositoryRoot(project.dir) ?? project.dir, root].flatMap((path) =>
    statOf(path) ? realpathSync(path) : [],
  );
  const documents: SourceDocument[] = [];
  let bytes = 0;
  for (const path of paths.map((found) => join(root, found))) {
    signal?.throwIfAborted();
    const stats = statOf(path);
    if (!stats?.isFile()) continue;
    const realPath = realpathSync(path);
    const file = projectPath(project, path);
    // A link that leaves the repository could send any of the user's files to a model.
    if (isAnswerKey(realPath) || !homes.some((home) => isWithin(realPath, home)) || isBinary(path, file)) continue;
    bytes += stats.size;
    if (bytes > source.maxBytes) throw tooLarge(`What ${source.glob} matches`, source.maxBytes);
    documents.push({ file, text: await readTextFile({ path, label: file, maxBytes: source.maxBytes }) });
  }
  if (documents.length === 0) {
    const message = `${source.glob} matches no text file. Check the glob, its exclude list and .gitignore.`;
    throw new InputError({ code: "source-empty", message });
  }
  return documents;
}
