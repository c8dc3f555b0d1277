export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** 0 for no values. */
export function mean(values: readonly number[]): number {
  return values.length === 0 ? 0 : sum(values) / values.length;
}

/** The population variance. */
export function variance(values: readonly number[]): number {
  const centre = mean(values);
  return mean(values.map((value) => (value - centre) ** 2));
}

/** To one decimal, and never -0. */
export function roundToTenth(value: number): number {
  return Math.round(value * 10) / 10 + 0;
}

const SMALL_T_975 = [12.706, 4.303, 3.182, 2.776, 2.571];

/** The 97.5th percentile of Student's t: tabulated, then by its Cornish–Fisher series. */
export function studentT975(degrees: number): number {
  return (
    SMALL_T_975[degrees - 1] ??
    1.96 + 2.3723 / degrees + 2.8225 / degrees ** 2 + 2.556 / degrees ** 3
  );
}

/** The chance that a standard normal exceeds `z`, within 1e-7 (Abramowitz and Stegun, 26.2.17). */
export function normalTail(z: number): number {
  if (z < 0) return 1 - normalTail(-z);
  const t = 1 / (1 + 0.2316419 * z);
  const series =
    t *
    (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return (Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI)) * series;
}
