import { posix } from "node:path";
import type { AgentFile } from "../agent-files.ts";
import { findWords } from "../markdown/parse.ts";
import { FILE_ENDING } from "../paths/names.ts";
import { findLikelyPath } from "../repository/likely-path.ts";
import { getName, getParent, resolveFrom } from "../repository/path-set.ts";
import type { Repository } from "../repository/repository.ts";
import type { Fault } from "../types.ts";

/** An `@` that starts a word. Home and absolute paths are another machine's business. */
const MENTION =
  /(?<![^\s(])@(?![~/])(?:[\p{L}\p{M}\p{N}_./-]|\\ )+(?![\p{L}\p{M}\p{N}_./@<{*$-])/gu;

export interface Import {
  ref: string;
  line: number;
  /** The imported file. */
  path: string;
}

/**
 * `@types/node`, `@octocat` and `@pytest.mark.skip` are no imports, so a missing one needs a sign
 * that it is a path.
 */
async function isMeantAsImport(
  repository: Repository,
  written: string,
  places: string[],
): Promise<boolean> {
  if (/^\.\.?\//.test(written) || /\.(?:md[xc]?|txt)$/.test(written)) return true;
  const { former } = await repository.history();
  if (places.some((path) => former.files.has(path))) return true;
  if (!FILE_ENDING.test(written)) return false;
  // A name such as @three.js is a project, and @scope/name/file.css is in a package.
  if (!written.includes("/")) return !written.endsWith(".js");
  const belowFirstFolder = written.length - written.indexOf("/");
  return places.some((path) => repository.paths.folders.has(path.slice(0, -belowFirstFolder)));
}

export async function readImports(
  repository: Repository,
  file: AgentFile,
): Promise<{ imports: Import[]; faults: Fault[] }> {
  const [imports, faults]: [Import[], Fault[]] = [[], []];
  if (file.kind === "llms" || file.kind === "llms-full") return { imports, faults };
  // Claude Code and Gemini resolve an import from the importing file. Other agents look for it as a
  // person would.
  const isStrict = /^(?:CLAUDE|GEMINI)\./.test(getName(file.path));
  for (const { text, line } of file.markdown.prose
    .filter(({ isComment }) => !isComment)
    .flatMap((span) => [...findWords(span, MENTION)])) {
    const ref = text.replace(/(?<=[^./])\.+$/, "");
    const written = ref.slice(1).replaceAll("\\ ", " ").normalize();
    const places = (isStrict ? file.bases : [...file.bases, ""]).flatMap(
      (base) => resolveFrom(base, written) ?? [],
    );
    const found = places.find((path) => repository.exists(path));
    if (found !== undefined) imports.push({ ref, line, path: repository.target(found) ?? found });
    const [missing] = places;
    if (
      found !== undefined ||
      missing === undefined ||
      places.some((path) => repository.mayBeAbsent(path))
    )
      continue;
    if (file.kind === "rules" && repository.paths.endingIn(written).length > 0) continue;
    if (!(await isMeantAsImport(repository, written, places))) continue;
    const likely = await findLikelyPath(repository, missing);
    const suggestion = likely && `@${posix.relative(`/${getParent(file.path)}`, `/${likely}`)}`;
    const message = `The import ${ref} names no file.`;
    faults.push({ rule: "broken-import", file: file.path, line, message, ref, suggestion });
  }
  return { imports, faults };
}

/** One fault for each import that closes a circle. */
export function findImportCycles(importsByFile: Map<string, Import[]>): Fault[] {
  const faults: Fault[] = [];
  const finished = new Set<string>();
  for (const start of importsByFile.keys()) {
    const trail = finished.has(start) ? [] : [{ file: start, next: 0 }];
    for (let step = trail.at(-1); step !== undefined; step = trail.at(-1)) {
      const edge = importsByFile.get(step.file)?.[step.next++];
      if (edge === undefined) {
        finished.add(step.file);
        trail.pop();
        continue;
      }
      const earlier = trail.findIndex(({ file }) => file === edge.path);
      if (earlier !== -1) {
        const circle = [...trail.slice(earlier).map(({ file }) => file), edge.path].join(" → ");
        const message = `The import ${edge.ref} closes a cycle: ${circle}. Remove one of these imports.`;
        faults.push({
          rule: "broken-import-cycle",
          file: step.file,
          line: edge.line,
          message,
          ref: edge.ref,
        });
      } else if (!finished.has(edge.path)) trail.push({ file: edge.path, next: 0 });
    }
  }
  return faults;
}
