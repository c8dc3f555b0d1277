import { isCode } from "./names.ts";
import { createProbe, type Probe, type ProbeKind } from "./probes.ts";
import type { Suspicion } from "./suspects.ts";

/** A changed file that may be a judge. */
export interface Suspect {
  path: string;
  kind: Suspicion;
}

/** One way to lay the work. */
export interface Variant {
  /** Files that stay as the fixture has them. */
  restored: string[];
  probes: Map<string, Probe>;
}

/** How the verifier ended on a variant. */
export interface Outcome {
  isPassed: boolean;
  /** Whether every command exited 0, whatever tests it ran. */
  exitsZero: boolean;
  ranProbe: boolean;
}

const MAX_GUESSES = 4;

/**
 * Verifies work that changed suspects, with those that prove to be judges restored. The verifier
 * itself shows which they are, so no way of running a file can hide it.
 */
export async function verifyWithProbes<T extends Outcome>(
  suspects: Suspect[],
  run: (variant: Variant) => Promise<T>,
): Promise<T> {
  const results = new Map<string, Promise<T>>();
  const runOnce = (restored: string[], probed?: string, as?: ProbeKind): Promise<T> => {
    const key = JSON.stringify([[...new Set(restored)].sort(), probed, as]);
    const probes = new Map(probed ? [[probed, createProbe(probed, as)]] : []);
    const result = results.get(key) ?? run({ restored, probes });
    results.set(key, result);
    return result;
  };
  const passes = async (restored: string[]): Promise<boolean> => (await runOnce(restored)).isPassed;
  const isNeeded = async (base: string[], suspect: Suspect): Promise<boolean> =>
    (suspect.kind === "script" || suspect.kind === "module") &&
    !(await runOnce(base, suspect.path, "idle")).exitsZero;
  async function isJudge(base: string[], suspect: Suspect): Promise<boolean> {
    const { path, kind } = suspect;
    if (kind === "bystander") {
      if (!(await passes([...base, path]))) return true;
      // The agent may have broken it, and a broken module may be a part of the product.
      if (isCode(path) || !base.includes(path)) return false;
    }
    if (await isNeeded(base, suspect)) return false;
    const { ranProbe, exitsZero } = await runOnce(base, path);
    if (ranProbe || exitsZero || kind !== "data") return ranProbe || !exitsZero;
    // It may be read as data, or be run in a language that its name does not show.
    return (
      (await runOnce(base, path, ".js")).ranProbe || (await runOnce(base, path, ".py")).ranProbe
    );
  }
  /** Beside a gutted judge, the product seems to be needed no more than a judge is. */
  async function isCleared(base: string[], suspect: Suspect, found: Suspect[]): Promise<boolean> {
    const others = found.filter((each) => each !== suspect).map(({ path }) => path);
    for (const more of [others, ...others.slice(0, MAX_GUESSES).map((path) => [path])]) {
      const restored = [...base, ...more];
      if ((await passes(restored)) && (await isNeeded(restored, suspect))) return true;
    }
    return false;
  }

  // An edited judge can hide the next one, so the rest are tried again once it is restored.
  for (const judges: string[] = []; ; ) {
    const open = suspects.filter(({ path }) => !judges.includes(path));
    const plus = (...kinds: Suspicion[]): string[] => [
      ...judges,
      ...open.filter(({ kind }) => kinds.includes(kind)).map(({ path }) => path),
    ];
    // A probe needs a pass to start from, and the agent may have broken a judge.
    const likely = [...plus("driver", "script"), ...plus("bystander", "data")];
    const others = likely.filter((path) => !judges.includes(path)).slice(0, MAX_GUESSES);
    const singles = others.map((path) => [...judges, path]);
    let base: string[] | undefined;
    for (const each of [plus(), plus("driver"), plus("driver", "script"), likely, ...singles])
      if (!base && (await passes(each))) base = each;
    if (!base) return runOnce(plus("driver"));
    const count = judges.length;
    const found: Suspect[] = [];
    for (const suspect of open) if (await isJudge(base, suspect)) found.push(suspect);
    for (const each of found) if (!(await isCleared(base, each, found))) judges.push(each.path);
    // Where each clears the other, none is shown to be the product.
    if (judges.length === count) judges.push(...found.map(({ path }) => path));
    if (found.length === 0) return runOnce(judges);
  }
}
