import { join } from "node:path";
import { listNames } from "./files/paths.ts";
import type { BuildInputs } from "./inputs.ts";
import { runMarked } from "./isolation/launch.ts";
import type { Slot } from "./isolation/slots.ts";

/** A release's tarball. `isForged` where the registry has the package, but no such version. */
export interface Release {
  tarball?: string;
  isForged?: boolean;
}

const MAX_SINGLE_TRIES = 100;
const PACK = [
  "pack",
  "--loglevel=error",
  "--prefer-offline",
  "--fetch-retries=0",
  "--ignore-scripts",
];

/** Runs a program as set-up would, in a workspace that holds none of the work yet. */
export function runAsSetUp(
  { env, signal, build }: BuildInputs,
  slot: Slot,
  [program = "", ...args]: string[],
): ReturnType<typeof runMarked> {
  const timeoutMs = build.workspace.timeout * 1000;
  return runMarked({ program, args, cwd: slot.workspace, env, signal, timeoutMs }, slot);
}

/** Downloads npm releases, each once for a build. */
export class Registry {
  readonly #inputs: BuildInputs;
  readonly #makeFolder: () => string;
  readonly #known = new Map<string, Release>();

  constructor(inputs: BuildInputs, makeFolder: () => string) {
    this.#inputs = inputs;
    this.#makeFolder = makeFolder;
  }

  /** Takes specs such as `a@1.0.0`. One that cannot be had is missing from the result. */
  async fetch(specs: string[], slot: Slot): Promise<Map<string, Release>> {
    const listWanted = (): string[] => [...new Set(specs)].filter((each) => !this.#known.has(each));
    if (listWanted().length === 0) return this.#known;
    const folder = this.#makeFolder();
    const pack = async (batch: string[]): Promise<boolean> => {
      const command = ["npm", ...PACK, "--pack-destination", folder, ...batch];
      const { exitCode, stderr } = await runAsSetUp(this.#inputs, slot, command);
      const made = listNames(folder);
      for (const spec of batch) {
        const name = `${spec.replace(/^@/, "").replace(/[/@]/g, "-")}.tgz`;
        if (exitCode === 0 && made.includes(name))
          this.#known.set(spec, { tarball: join(folder, name) });
        else if (batch.length === 1 && /E(404|TARGET)/.test(stderr))
          this.#known.set(spec, { isForged: stderr.includes("ETARGET") });
      }
      return exitCode === 0 || /E(40\d|TARGET)/.test(stderr);
    };
    // npm stops at the first release that it cannot find.
    if (await pack(listWanted()))
      for (const spec of listWanted().slice(0, MAX_SINGLE_TRIES)) await pack([spec]);
    return this.#known;
  }
}
