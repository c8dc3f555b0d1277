import { tryJson } from "@pickled/system/internal";
import { getName } from "../repository/path-set.ts";
import type { Repository } from "../repository/repository.ts";
import type { Invocation, Runner } from "./invocations.ts";

/** What one manifest, Makefile or justfile offers. */
interface Offer {
  names: string[];
  /** Names that are made up at run time, such as those of `test-%:`. */
  patterns: RegExp[];
  packageName?: string;
  dependencies?: string[];
}

const FILES: Record<Runner, RegExp> = {
  package: /^package\.json$/,
  make: /^(?:GNUmakefile|[Mm]akefile(?:\..+)?|.+\.(?:mk|make))$/,
  just: /^(?:\.?[Jj]ustfile|.+\.just)$/,
};
/** These write a Makefile, with targets that no file in the repository spells out. */
const MAKEFILE_GENERATORS = ["Makefile.am", "Makefile.PL", "CMakeLists.txt"];
/**
 * Tools that are often run through a package manager, also where a dependency of a dependency
 * installs them.
 */
const COMMON_PROGRAMS = new RegExp(
  "^(?:tsc|tsx|ts-node|vitest|jest|mocha|eslint|prettier|biome|oxlint|turbo|nx|" +
    "lerna|changeset|playwright|vite|next|prisma|wrangler|tsup|tsdown|knip)$",
);
const ANYTHING = /^/;

const listKeys = (value: unknown): string[] => Object.keys(Object(value));

function readManifest(text: string): Offer {
  const { name, scripts, dependencies, devDependencies, bin } = Object(tryJson(text));
  const programs = [dependencies, devDependencies, typeof bin === "string" ? { [name]: bin } : bin];
  const installed = programs.flatMap(listKeys);
  return { names: listKeys(scripts), patterns: [], packageName: name, dependencies: installed };
}

function readMakefile(text: string): Offer {
  const rules = text.replaceAll("\\\n", " ").matchAll(/^([^\s#:=][^\n#:=]*):(?!:?=)(.*)/gm);
  const targets = [...rules].flatMap(([, left = "", right = ""]) =>
    left.trim() === ".PHONY" ? right : left,
  );
  const names = targets
    .flatMap((list) => list.replace(/\$[({][^\n]*[)}]/, "%").split(/\s+/))
    .filter(Boolean);
  const patterns = names.filter((name) => name.includes("%")).map(compileTarget);
  // What an included file declares is unknown where the repository does not hold it.
  const includesUnknown = /^-?include\s+(?![\w./-]+\.mk\s*$)/m.test(text);
  return { names, patterns: includesUnknown ? [ANYTHING] : patterns };
}

function compileTarget(target: string): RegExp {
  const [start, end] = [
    target.slice(0, target.indexOf("%")),
    target.slice(target.lastIndexOf("%") + 1),
  ];
  return new RegExp(`^${[start, end].map((part) => part.replace(/\W/g, ".")).join(".*")}$`);
}

function readJustfile(text: string): Offer {
  const declarations = text.matchAll(
    /^(?:(?:alias|mod\??) +([\w-]+)|@?([\w-]+)(?: [^\n]*)?:(?!=))/gm,
  );
  const names = Array.from(declarations, ([, named, recipe]) => named ?? recipe ?? "");
  return { names, patterns: [] };
}

const READERS: Record<Runner, (text: string) => Offer> = {
  package: readManifest,
  make: readMakefile,
  just: readJustfile,
};

/**
 * The scripts, targets and recipes of a whole repository: text seldom says in which folder a
 * command is run.
 */
export class CommandCatalog {
  private readonly offers = new Map<Runner, Offer[]>();

  constructor(private readonly repository: Repository) {}

  private async loadOffers(runner: Runner): Promise<Offer[]> {
    let offers = this.offers.get(runner);
    if (offers === undefined) {
      offers = [];
      for (const path of this.repository.paths.files) {
        if (!FILES[runner].test(getName(path))) continue;
        const text = await this.repository.tryRead(path);
        if (text?.trim()) offers.push(READERS[runner](text));
      }
      this.offers.set(runner, offers);
    }
    return offers;
  }

  /** The names that there are, where the invoked one is surely not among them. */
  async findAlternatives({
    runner,
    name,
    workspace,
    mayBeProgram,
  }: Invocation): Promise<string[] | undefined> {
    if (runner === "make" && MAKEFILE_GENERATORS.some((file) => this.repository.paths.has(file)))
      return undefined;
    const all = await this.loadOffers(runner);
    const chosen = all.filter(
      ({ packageName }) => workspace !== undefined && packageName === workspace,
    );
    const offers = chosen.length > 0 ? chosen : all;
    const wanted = runner === "just" ? (name.split("::")[0] as string) : name;
    const isOffered = ({ names, patterns }: Offer): boolean =>
      names.includes(wanted) || patterns.some((pattern) => pattern.test(wanted));
    if (offers.length === 0 || offers.some(isOffered)) return undefined;
    if (mayBeProgram && this.isProgram(name, all)) return undefined;
    return offers.flatMap(({ names }) => names);
  }

  private isProgram(name: string, offers: Offer[]): boolean {
    if (COMMON_PROGRAMS.test(name) || name.includes(".")) return true;
    const isInstalledBy = (dependency: string): boolean =>
      getName(dependency).replace(/-cli$/, "") === name || dependency === `@${name}/cli`;
    if (offers.some(({ dependencies }) => dependencies?.some(isInstalledBy))) return true;
    return this.repository.exists(`node_modules/.bin/${name}`);
  }
}
