import { posix } from "node:path";
import { InputError } from "@pickled/system/internal";
import { type AgentFile, classifyFile, type FileKind, listBases } from "./agent-files.ts";
import { type Import, readImports } from "./checks/imports.ts";
import { parseMarkdown } from "./markdown/parse.ts";
import { getParent, listFoldersUp, resolveFrom } from "./repository/path-set.ts";
import type { Repository } from "./repository/repository.ts";
import type { Fault } from "./types.ts";

export interface Reading {
  files: Map<string, AgentFile>;
  imports: Map<string, Import[]>;
  faults: Fault[];
}

/** The Markdown in a skill's folder that one of its files names. A template is for elsewhere. */
function listReferences({ paths }: Repository, file: AgentFile): string[] {
  const { skillFolder, text, bases } = file;
  if (skillFolder === undefined) return [];
  const named = (text.match(/(?<![\w./-])[\w./-]{1,200}\.md\b/g) ?? []).flatMap((written) =>
    bases.flatMap((base) => resolveFrom(base, written) ?? []),
  );
  const start = skillFolder && `${skillFolder}/`;
  return named.filter(
    (path) =>
      paths.files.has(path) &&
      path.startsWith(start) &&
      !/template|example|sample|assets\//i.test(path.slice(start.length)),
  );
}

/**
 * Reads the agent-facing files that `isWanted` accepts, and the Markdown that they import. Each is
 * read once.
 */
export async function readAgentFiles(
  repository: Repository,
  isWanted: (path: string) => boolean,
): Promise<Reading> {
  const reading: Reading = { files: new Map(), imports: new Map(), faults: [] };
  const queue = new Map<string, FileKind>();
  const isOwn = (path: string): boolean => isWanted(path) && !repository.isIgnored(path);
  for (const path of repository.paths.files) {
    const kind = classifyFile(path);
    if (kind !== undefined && isOwn(path)) queue.set(path, kind);
  }
  const generated = repository.findGeneratedIndexes().filter(isWanted).sort();
  for (const path of generated) queue.set(path, classifyFile(path) as FileKind);
  for (const [path, kind] of queue) {
    const target = repository.target(path);
    if (target === undefined) {
      const message = "This symbolic link leads to no file. Point it at one, or remove it.";
      reading.faults.push({ rule: "broken-link", file: path, line: 1, message });
      continue;
    }
    if (target !== path && queue.has(target)) continue;
    let text: string;
    try {
      text = await repository.read(path);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reading.faults.push({ rule: "unreadable-file", file: path, line: 1, message: error.message });
      continue;
    }
    // A build copies its llms.txt from one folder to another.
    if (generated.includes(path) && [...reading.files.values()].some((one) => one.text === text))
      continue;
    const skillFolder = listFoldersUp(getParent(path)).find(
      (folder) =>
        queue.has(posix.join(folder, "SKILL.md")) &&
        (folder !== "" || kind === "skill" || kind === "reference"),
    );
    const own = [path, target].flatMap(listBases);
    const bases = [
      ...new Set(skillFolder === undefined ? own : [getParent(path), skillFolder, ...own]),
    ];
    const file = { path, kind, text, markdown: parseMarkdown(text), bases, skillFolder };
    const { imports, faults } = await readImports(repository, file);
    reading.files.set(path, file);
    reading.imports.set(path, imports);
    reading.faults = reading.faults.concat(faults);
    for (const { path: imported } of imports) {
      const isMarkdown = /\.mdc?$/.test(imported) && repository.paths.files.has(imported);
      if (isMarkdown && !queue.has(imported) && isOwn(imported)) queue.set(imported, "imported");
    }
    for (const reference of listReferences(repository, file))
      if (!queue.has(reference) && isOwn(reference)) queue.set(reference, "reference");
  }
  return reading;
}
