import { InputError } from "@pickled/system/internal";
import { type AgentFile, classifyFile, type FileKind, listBases } from "./agent-files.ts";
import { type Import, readImports } from "./checks/imports.ts";
import { parseMarkdown } from "./markdown/parse.ts";
import type { Repository } from "./repository/repository.ts";
import type { Fault } from "./types.ts";

export interface Reading {
  files: Map<string, AgentFile>;
  imports: Map<string, Import[]>;
  faults: Fault[];
}

/** Reads the agent-facing files that `isWanted` accepts, and the Markdown that they import. Each is read once. */
export async function readAgentFiles(
  repository: Repository,
  isWanted: (path: string) => boolean,
): Promise<Reading> {
  const reading: Reading = { files: new Map(), imports: new Map(), faults: [] };
  const queue = new Map<string, FileKind>();
  for (const path of repository.paths.files) {
    const kind = classifyFile(path);
    if (kind !== undefined && isWanted(path)) queue.set(path, kind);
  }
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
    const bases = [...new Set([path, target].flatMap(listBases))];
    const file = { path, kind, text, markdown: parseMarkdown(text), bases };
    const { imports, faults } = await readImports(repository, file);
    reading.files.set(path, file);
    reading.imports.set(path, imports);
    reading.faults = reading.faults.concat(faults);
    for (const { path: imported } of imports) {
      const isMarkdown = /\.mdc?$/.test(imported) && repository.paths.files.has(imported);
      if (isMarkdown && !queue.has(imported) && isWanted(imported)) queue.set(imported, "imported");
    }
  }
  return reading;
}
