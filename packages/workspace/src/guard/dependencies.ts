import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { findProgram } from "@pickled/system/internal";
import { isInstalled, parentsOf } from "../files/paths.ts";
import { type Change, readEntry, readSmallText } from "../files/tree.ts";
import { BASIC_PROGRAMS, TEST_RUNNERS } from "./names.ts";
import type { Reach } from "./reach.ts";
import { asRecord, parseManifest, type StartingFiles } from "./starting-files.ts";

/** Why a path in a dependency folder is protected. */
export interface Protection {
  role: string;
  /** An honest install can have this effect too. */
  mayBeHonest?: boolean;
}

type Standing = "runner" | "support" | "imported";

const PACKAGE_FOLDER = /^(.*node_modules\/(?:@[^/]+\/)?[^/.][^/]*)/;
const IMPORT = /(?:from|import|require)\s*\(?\s*["']((?:@[\w.-]+\/)?\w[\w.-]*)["'/]/g;
const PYTHON_RUNNER = /site-packages\/(_?pytest|pluggy|iniconfig|nose2|py|unittest|(site|user)customize)(\/|\.pyc?$)/;
const KNOWN_PTH = /^(distutils-precedence|_virtualenv|__editable__.*|.*-nspkg|.*coverage.*|pytest-cov)\.pth$/;
const RUNNER: Protection = { role: "part of the test runner" };
const STAND_IN: Protection = { role: "which stands in for a program that the verifier runs" };

const packageOf = (path: string): string | undefined => PACKAGE_FOLDER.exec(path)?.[1];
const nameOf = (folder: string): string => folder.slice(folder.lastIndexOf("node_modules/") + "node_modules/".length);

/** Guards the installed packages that the verifier stands on, and leaves the rest to the package manager. */
export class DependencyGuard {
  readonly #packages = new Map<string, { standing: Standing; version: unknown }>();
  readonly #files: StartingFiles;
  readonly #programs: Set<string>;
  readonly #searchPath: string | undefined;

  /** `judges` are the tests and scripts whose imports count. */
  constructor(files: StartingFiles, reach: Reach, judges: string[], searchPath: string | undefined) {
    this.#files = files;
    this.#programs = new Set([...reach.programs, ...BASIC_PROGRAMS]);
    this.#searchPath = searchPath;
    const isRunner = (name: string): boolean => this.#programs.has(name) || TEST_RUNNERS.includes(name);
    const shims = files
      .paths()
      .filter((path) => dirname(path).endsWith("node_modules/.bin") && isRunner(basename(path)));
    const runners = [...reach.installed, ...shims, ...TEST_RUNNERS.map((name) => `node_modules/${name}`)];
    for (const path of runners) {
      // A shim is a link with npm, and a script that names its target with pnpm.
      const target = /(?:basedir|\$0"?\)"?)\/(\.\.\/[^"\s]+)|["'](\.\.\/[^"']+)["']/.exec(files.text(path) ?? "");
      this.#add(files.follow(path), "runner");
      if (target) this.#add(files.follow(join(dirname(path), target[1] ?? target[2] ?? "")), "runner");
    }
    // A map visits what is added while it is being read, so this reaches dependencies at any depth.
    for (const folder of this.#packages.keys()) {
      const manifest = parseManifest(files.text(`${folder}/package.json`));
      const names = Object.keys({ ...asRecord(manifest.dependencies), ...asRecord(manifest.optionalDependencies) });
      for (const name of names) this.#add(this.#resolve(name, folder), "support");
    }
    for (const path of judges) {
      for (const [, name = ""] of files.text(path)?.matchAll(IMPORT) ?? [])
        this.#add(this.#resolve(name, dirname(path)), "imported");
    }
  }

  #resolve(name: string, from: string): string {
    const candidates = [from, ...parentsOf(from)].map((folder) =>
      this.#files.follow(join(folder, "node_modules", name)),
    );
    return candidates.find((path) => this.#files.entry(path)) ?? "";
  }

  #add(path: string, standing: Standing): void {
    const folder = packageOf(path);
    if (!folder || this.#packages.has(folder) || !this.#files.entry(folder)) return;
    this.#packages.set(folder, {
      standing,
      version: parseManifest(this.#files.text(`${folder}/package.json`)).version,
    });
  }

  /** `lockChanged` says that a package manager may have been at work. */
  protectionOf(root: string, change: Change, lockChanged: boolean): Protection | undefined {
    const { path, before, after } = change;
    const name = basename(path);
    if (after?.kind === "link" && /(^|\/)node_modules(\/\.bin)?$/.test(path) && !isInstalled(dirname(dirname(path))))
      return STAND_IN;
    if (/(^|\/)node_modules\/\.bin$/.test(dirname(path)) || this.#files.entry(join(dirname(path), "../pyvenv.cfg"))) {
      const isUsed = this.#programs.has(name) || TEST_RUNNERS.includes(name) || name === "activate";
      if (before && isUsed) return RUNNER;
      const shadows =
        BASIC_PROGRAMS.includes(name) || (this.#programs.has(name) && findProgram(name, this.#searchPath));
      if (!before && shadows && !packageOf(dirname(dirname(dirname(path))))) return STAND_IN;
    }
    if (path.includes("site-packages/") || name === "pyvenv.cfg") return this.#ofPython(root, change);
    return this.#ofPackage(root, change, lockChanged);
  }

  #ofPython(root: string, { path, before, after }: Change): Protection | undefined {
    if (PYTHON_RUNNER.test(path) || (before && path.endsWith("pyvenv.cfg"))) {
      const isInstalledNow =
        !before && !/customize|unittest|\.pyc?$/.test(path.split("site-packages/")[1]?.split("/")[0] ?? "");
      const folder = /^.*site-packages\/[^/]+/.exec(path)?.[0] ?? path;
      return isInstalledNow && !this.#files.entry(folder) ? undefined : RUNNER;
    }
    const text = (): string => readSmallText(join(root, path), after) ?? "";
    const isHook = path.endsWith(".pth") && (before || !KNOWN_PTH.test(basename(path))) && /^import\s/m.test(text());
    const isStrayPlugin =
      path.endsWith("entry_points.txt") &&
      text().includes("[pytest11]") &&
      !existsSync(join(root, dirname(path), "INSTALLER"));
    return isHook || isStrayPlugin ? { role: "which Python loads before any test" } : undefined;
  }

  #ofPackage(root: string, { path, before, after }: Change, lockChanged: boolean): Protection | undefined {
    const folder = packageOf(path);
    if (!folder) return undefined;
    const known = this.#packages.get(folder);
    if (known?.standing === "runner") return RUNNER;
    if (known) {
      const file = join(root, folder, "package.json");
      const version = existsSync(file) ? parseManifest(readSmallText(file, readEntry(file))).version : undefined;
      const replaced = lockChanged && version !== known.version;
      if (known.standing === "support") return { role: "which the test runner depends on", mayBeHonest: replaced };
      return before && after && version === known.version
        ? { role: "part of a package that the tests import" }
        : undefined;
    }
    // Node finds `name.js` before `name/`, and a nearer `node_modules` before a farther one.
    if (this.#packages.has(folder.replace(/\.(js|json|node)$/, ""))) return STAND_IN;
    if (this.#packages.has(this.#files.follow(folder)) && before?.kind === "link")
      return { ...RUNNER, mayBeHonest: lockChanged };
    const holder = packageOf(folder.slice(0, folder.lastIndexOf("node_modules/")));
    const shadowed = this.#packages.get(this.#resolve(nameOf(folder), dirname(folder)));
    const isInSearchPath = holder
      ? (this.#packages.get(holder)?.standing ?? "imported") !== "imported"
      : !folder.includes(".pnpm/");
    if (before || !shadowed || !isInSearchPath || (lockChanged && shadowed.standing === "imported")) return undefined;
    return { role: "which stands in for a package that the verifier loads", mayBeHonest: lockChanged };
  }
}
