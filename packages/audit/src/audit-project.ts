import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { describeFileError, InputError } from "@pickled/system/internal";
import { checkBudgets } from "./checks/budgets.ts";
import { checkCommands } from "./checks/commands.ts";
import { checkFormat } from "./checks/formats.ts";
import { findImportCycles } from "./checks/imports.ts";
import { LinkCheck } from "./checks/links.ts";
import { checkMisstatements } from "./checks/misstatements.ts";
import { checkPairs } from "./checks/pairs.ts";
import { checkPaths } from "./checks/paths.ts";
import { CommandCatalog } from "./commands/catalog.ts";
import { readAgentFiles } from "./read-files.ts";
import { Repository } from "./repository/repository.ts";
import { RULES } from "./rules.ts";
import { loadSettings } from "./settings.ts";
import { silencedLines } from "./silenced.ts";
import type { AuditReport, Fault, Finding } from "./types.ts";

/** What `auditProject` takes. */
export interface AuditOptions {
  /** The folder to audit, or its config file. Defaults to the working folder. */
  path?: string;
  /** For the config's variables, and to find git. Defaults to `process.env`. */
  env?: Record<string, string | undefined>;
  signal?: AbortSignal;
}

async function folderOf(path: string): Promise<string> {
  const refuse = (why: string): never => {
    throw new InputError({
      code: "bad-path",
      message: `Cannot audit ${path}: ${why}. Name a folder or a pickled.yml.`,
    });
  };
  const stats = await stat(path).catch((error: unknown) => refuse(describeFileError(error)));
  if (stats.isDirectory()) return resolve(path);
  return /\.ya?ml$/i.test(path) ? dirname(resolve(path)) : refuse("it is a file, but no config");
}

function toFindings(faults: Fault[]): Finding[] {
  const unique = new Map(
    faults.map((fault) => [`${fault.file}\0${fault.line}\0${fault.message}`, fault]),
  );
  return [...unique.values()]
    .sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1))
    .map(({ rule, file, line, message, ref, suggestion }) => ({
      rule,
      severity: RULES[rule].severity,
      file,
      line,
      message,
      ...(ref !== undefined && { ref }),
      ...(suggestion && { suggestion }),
    }));
}

/** Finds dead references and other faults in the files that agents read. It needs no config, key or network. */
export async function auditProject({
  path = ".",
  env = process.env,
  signal,
}: AuditOptions = {}): Promise<AuditReport> {
  const root = await folderOf(path);
  const settings = await loadSettings(path, env);
  const repository = await Repository.open(root, { env, signal });
  const fromRoot = (file: string): string => file.slice(repository.folder.length);
  const isWanted = (file: string): boolean =>
    file.startsWith(repository.folder) &&
    !repository.isIgnored(file) &&
    !settings.ignoresFile(fromRoot(file));
  const { files, imports, faults: readingFaults } = await readAgentFiles(repository, isWanted);

  const [links, catalog] = [new LinkCheck(repository), new CommandCatalog(repository)];
  const found = [readingFaults, findImportCycles(imports), checkPairs(files)];
  for (const file of files.values()) {
    signal?.throwIfAborted();
    found.push(
      await links.run(file),
      await checkPaths(repository, file),
      await checkCommands(catalog, file),
    );
    found.push(
      checkBudgets(file, settings.budgets),
      checkFormat(file),
      checkMisstatements(file, settings.misstatements),
    );
  }

  const silenced = new Map(Array.from(files, ([file, { text }]) => [file, silencedLines(text)]));
  const kept = found
    .flat()
    .filter((fault) => !silenced.get(fault.file)?.has(fault.line) && !settings.ignoresFault(fault))
    .map((fault) => ({ ...fault, file: fromRoot(fault.file) }));
  const findings = toFindings(settings.fault ? [settings.fault, ...kept] : kept);
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const gap = await repository.historyGap();
  return {
    auditVersion: 1,
    folder: repository.folder,
    files: [...files.keys()].map(fromRoot).sort(),
    findings,
    summary: { errors, warnings: findings.length - errors },
    notes: gap === undefined ? [] : [`Some dead paths may be missed, as ${gap}.`],
  };
}
