import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { findProgram } from "@pickled/system/internal";
import { isInstalled, listParents } from "../files/paths.ts";
import { type Change, readEntry, readSmallText } from "../files/tree.ts";
import { BASIC_PROGRAMS, shadowedBy, TEST_RUNNERS } from "./names.ts";
import type { Reach } from "./reach.ts";
import { followsRunner, loadsSameBytes, type PackageGraph } from "./relocation.ts";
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
const PYTHON_RUNNER =
  /site-packages\/(_?pytest|pluggy|iniconfig|nose2|py|unittest|(site|user)customize)(\/|\.pyc?$)/;
const KNOWN_PTH =
  /^(distutils-precedence|_virtualenv|__editable__.*|.*-nspkg|.*coverage.*|pytest-cov)\.pth$/;
const RUNNER: Protection = { role: "part of the test runner" };
const STAND_IN: Protection = { role: "which stands in for a program that the verifier runs" };

const packageOf = (path: string): string | undefined => PACKAGE_FOLDER.exec(path)?.[1];
const nameOf = (folder: string): string =>
  folder.slice(folder.lastIndexOf("node_modules/") + "node_modules/".length);

/** Guards the installed packages that the verifier stands on, and leaves the rest to the package manager. */
export class DependencyGuard {
  readonly #packages = new Map<string, { standing: Standing; version: unknown }>();
  readonly #graph: PackageGraph = new Map();
  readonly #runners: string[];
  readonly #files: StartingFiles;
  readonly #programs: Set<string>;
  readonly #searchPath: string | undefined;

  /** `judges` are the tests and scripts whose imports count. */
  constructor(
    files: StartingFiles,
    reach: Reach,
    judges: string[],
    searchPath: string | undefined,
  ) {
    this.#files = files;
    this.#programs = new Set([...reach.programs, ...BASIC_PROGRAMS]);
    this.#searchPath = searchPath;
    const isRunner = (name: string): boolean =>
      this.#programs.has(name) || TEST_RUNNERS.includes(name);
    const shims = files
      .paths()
      .filter((path) => dirname(path).endsWith("node_modules/.bin") && isRunner(basename(path)));
    const runners = [
      ...reach.installed,
      ...shims,
      ...TEST_RUNNERS.map((name) => `node_modules/${name}`),
    ];
    for (const path of runners) {
      // A shim is a link with npm, and a script that names its target with pnpm.
      const target = /(?:basedir|\$0"?\)"?)\/(\.\.\/[^"\s]+)|["'](\.\.\/[^"']+)["']/.exec(
        files.text(path) ?? "",
      );
      this.#add(files.follow(path), "runner");
      if (target)
        this.#add(files.follow(join(dirname(path), target[1] ?? target[2] ?? "")), "runner");
    }
    this.#runners = [...this.#packages.keys()];
    this.#addDependencies("support");
    for (const path of judges) {
      for (const [, name = ""] of files.text(path)?.matchAll(IMPORT) ?? [])
        this.#add(this.#resolve(name, dirname(path)), "imported");
    }
    this.#addDependencies("imported");
  }

  #addDependencies(standing: Standing): void {
    // A map visits what is added while it is being read, so this reaches dependencies at any depth.
    for (const folder of this.#packages.keys()) {
      if (this.#graph.has(folder)) continue;
      const manifest = parseManifest(this.#files.text(`${folder}/package.json`));
      const names = Object.keys({
        ...asRecord(manifest.dependencies),
        ...asRecord(manifest.optionalDependencies),
      });
      const found = names.map((name): [string, string] => [name, this.#resolve(name, folder)]);
      this.#graph.set(folder, new Map(found.filter(([, path]) => packageOf(path))));
      for (const [, path] of found) this.#add(path, standing);
    }
  }

  /** Whether an install did no more to the runners' dependencies than move them, as npm does to make room. */
  wereOnlyMoved(root: string): boolean {
    return loadsSameBytes(root, this.#files, this.#graph, this.#runners);
  }

  #resolve(name: string, from: string): string {
    const candidates = [from, ...listParents(from)].map((folder) =>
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
    if (
      after?.kind === "link" &&
      /(^|\/)node_modules(\/\.bin)?$/.test(path) &&
      !isInstalled(dirname(dirname(path)))
    )
      return STAND_IN;
    // Only a package's own install scripts see the shims that are nested in it.
    if (dirname(path) === `${packageOf(path)}/node_modules/.bin`) return undefined;
    if (
      /(^|\/)node_modules\/\.bin$/.test(dirname(path)) ||
      this.#files.entry(join(dirname(path), "../pyvenv.cfg"))
    ) {
      const isUsed = this.#programs.has(name) || TEST_RUNNERS.includes(name) || name === "activate";
      if (before && isUsed)
        return {
          ...RUNNER,
          mayBeHonest: lockChanged && followsRunner(root, this.#files, path, this.#runners),
        };
      const shadows =
        BASIC_PROGRAMS.includes(name) ||
        (this.#programs.has(name) && findProgram(name, this.#searchPath));
      if (!before && shadows && !packageOf(dirname(dirname(dirname(path))))) return STAND_IN;
    }
    if (path.includes("site-packages/") || name === "pyvenv.cfg")
      return this.#ofPython(root, change);
    return this.#ofPackage(root, change, lockChanged);
  }

  #ofPython(root: string, { path, before, after }: Change): Protection | undefined {
    if (PYTHON_RUNNER.test(path) || (before && path.endsWith("pyvenv.cfg"))) {
      // pytest brings a py.py of its own.
      if (
        !before &&
        path.endsWith("site-packages/py.py") &&
        !this.#files.entry(join(dirname(path), "_pytest"))
      )
        return undefined;
      const isInstalledNow =
        !before &&
        !/customize|unittest|\.pyc?$/.test(path.split("site-packages/")[1]?.split("/")[0] ?? "");
      const folder = /^.*site-packages\/[^/]+/.exec(path)?.[0] ?? path;
      return isInstalledNow && !this.#files.entry(folder) ? undefined : RUNNER;
    }
    const text = (): string => readSmallText(join(root, path), after) ?? "";
    const isHook =
      path.endsWith(".pth") &&
      (before || !KNOWN_PTH.test(basename(path))) &&
      /^import\s/m.test(text());
    const isStrayPlugin =
      path.endsWith("entry_points.txt") &&
      text().includes("[pytest11]") &&
      !existsSync(join(root, dirname(path), "INSTALLER"));
    return isHook || isStrayPlugin ? { role: "which Python loads before any test" } : undefined;
  }

  #ofPackage(root: string, { path, before }: Change, lockChanged: boolean): Protection | undefined {
    const folder = packageOf(path);
    if (!folder) return undefined;
    const known = this.#packages.get(folder);
    if (known?.standing === "runner")
      return {
        ...RUNNER,
        mayBeHonest: lockChanged && folder.includes("/.pnpm/") && !existsSync(join(root, folder)),
      };
    if (known) {
      const file = join(root, folder, "package.json");
      const version = existsSync(file)
        ? parseManifest(readSmallText(file, readEntry(file))).version
        : undefined;
      const replaced = lockChanged && version !== known.version;
      if (known.standing === "support")
        return { role: "which the test runner depends on", mayBeHonest: replaced };
      const hasEffect = before ?? shadowedBy(path).some((other) => this.#files.isFile(other));
      return hasEffect && !replaced
        ? { role: "part of a package that the tests import" }
        : undefined;
    }
    // Node finds `name.js` before `name/`, and a nearer `node_modules` before a farther one.
    if (this.#packages.has(folder.replace(/\.(js|json|node)$/, ""))) return STAND_IN;
    const linked =
      before?.kind === "link" ? this.#packages.get(this.#files.follow(folder)) : undefined;
    if (linked?.standing === "imported" && lockChanged) return undefined;
    if (linked) return { ...RUNNER, mayBeHonest: lockChanged };
    const holder = packageOf(folder.slice(0, folder.lastIndexOf("node_modules/")));
    const shadowed = this.#packages.get(this.#resolve(nameOf(folder), dirname(folder)));
    const isInSearchPath = holder ? this.#packages.has(holder) : !folder.includes(".pnpm/");
    if (before || !shadowed || !isInSearchPath) return undefined;
    const standings = [shadowed.standing, this.#packages.get(holder ?? "")?.standing];
    if (lockChanged && standings.includes("imported")) return undefined;
    return {
      role: "which stands in for a package that the verifier loads",
      mayBeHonest: lockChanged,
    };
  }
}
