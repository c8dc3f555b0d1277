import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import {
  createRedactor,
  describeFileError,
  InputError,
  type Redactor,
} from "@pickled/system/internal";
import { checkApi } from "./checks/api.ts";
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
import { readPackages } from "./repository/packages.ts";
import { Repository } from "./repository/repository.ts";
import { RULES } from "./rules.ts";
import { loadSettings } from "./settings.ts";
import { findSilencedLines } from "./silenced.ts";
import type { AuditReport, Fault, Finding } from "./types.ts";

/** What `auditProject` takes. */
export interface AuditOptions {
  /** The folder to audit, or its config file. Defaults to the working folder. */
  path?: string;
  /** For the config's variables, and to find git. Defaults to `process.env`. */
  env?: Record<string, string | undefined>;
  signal?: AbortSignal;
}

async function findFolder(path: string): Promise<string> {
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

function toFindings(faults: Fault[], { words }: Redactor): Finding[] {
  const unique = new Map(faults.map((one) => [`${one.file}\0${one.line}\0${one.message}`, one]));
  return [...unique.values()]
    .sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1))
    .map(({ rule, file, line, message, ref, suggestion }) => ({
      ...{ rule, severity: RULES[rule].severity, file, line, message: words(message) },
      ...(ref !== undefined && { ref: words(ref) }),
      ...(suggestion && { suggestion: words(suggestion) }),
    }));
}

/**
 * Finds dead references and other faults in the files that agents read. It needs no config, key or
 * network.
 */
export async function auditProject({
  path = ".",
  env = process.env,
  signal,
}: AuditOptions = {}): Promise<AuditReport> {
  const root = await findFolder(path);
  const settings = await loadSettings(path, env);
  const repository = await Repository.open(root, { env, signal });
  const fromRoot = (file: string): string => file.slice(repository.folder.length);
  const isWanted = (file: string): boolean =>
    file.startsWith(repository.folder) && !settings.ignoresFile(fromRoot(file));
  const { files, imports, faults: readingFaults } = await readAgentFiles(repository, isWanted);

  const [links, catalog] = [new LinkCheck(repository), new CommandCatalog(repository)];
  const packages = await readPackages(repository);
  const found = [readingFaults, findImportCycles(imports), checkPairs(files, imports)];
  for (const file of files.values()) {
    signal?.throwIfAborted();
    found.push(
      await links.run(file),
      await checkPaths(repository, packages, file),
      await checkCommands(catalog, file),
      checkBudgets(file, settings.budgets),
      checkFormat(file),
      checkApi(file, settings.api),
      checkMisstatements(file, settings.misstatements),
    );
  }

  const silenced = new Map(
    Array.from(files, ([file, { text }]) => [file, findSilencedLines(text)]),
  );
  const kept = found
    .flat()
    .filter((fault) => !silenced.get(fault.file)?.has(fault.line) && !settings.ignoresFault(fault))
    .map((fault) => ({ ...fault, file: fromRoot(fault.file) }));
  const findings = toFindings([...settings.faults, ...kept], createRedactor(settings.secrets));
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
