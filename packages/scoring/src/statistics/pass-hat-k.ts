import { mean } from "./distributions.ts";

export interface PassHatKOptions {
  cells: readonly { passed: number; total: number }[];
  k: number;
}

/**
 * The chance, from 0 to 1, that `k` trials of a cell all pass, averaged over the cells with at
 * least `k` trials.
 * Nothing where no cell has that many.
 */
export function passHatK({ cells, k }: PassHatKOptions): number | undefined {
  const chances = cells
    .filter(({ total }) => total >= k)
    .map(({ passed, total }) => {
      let chance = 1;
      for (let drawn = 0; drawn < k; drawn++)
        chance *= Math.max(0, passed - drawn) / (total - drawn);
      return chance;
    });
  return chances.length === 0 ? undefined : mean(chances);
}
