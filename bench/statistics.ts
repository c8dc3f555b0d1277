// Seeded simulations behind docs/statistics.md: the lift interval's coverage, and the regression test's error rates.
import { liftInterval, type PairedCell, testRegression } from "../packages/scoring/src/internal.ts";

const RUNS = 4000;
const SIZES = [5, 20, 100];

let state = 20_240_229;
/** mulberry32 */
function random(): number {
  state = (state + 0x6d2b79f5) | 0;
  let mixed = Math.imul(state ^ (state >>> 15), 1 | state);
  mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
  return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
}

const times = <Value>(count: number, make: () => Value): Value[] =>
  Array.from({ length: count }, make);
const trial = (passRate: number): number => (random() < passRate ? 100 : 0);
const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;
const percent = (count: number): number => Math.round((1000 * count) / RUNS) / 10;
const threeTrials = (passRate: number): number => mean(times(3, () => trial(passRate)));

/** A name, the true lift, and one task's gain. */
const WORLDS: [string, number, () => number][] = [
  ["one trial, 50% to 50%", 0, () => trial(0.5) - trial(0.5)],
  ["one trial, 30% to 80%", 50, () => trial(0.8) - trial(0.3)],
  ["one trial, 5% to 95%", 90, () => trial(0.95) - trial(0.05)],
  [
    "three trials, tasks differ",
    30,
    () => threeTrials(0.4 + 0.6 * random()) - threeTrials(0.8 * random()),
  ],
  ["skewed: one task in ten gains 100", 10, () => trial(0.1)],
  ["skewed: one task in ten loses 100, the rest gain 20", 8, () => (random() < 0.1 ? -100 : 20)],
  ["every task gains 40", 40, () => 40],
];

function coverage(tasks: number, truth: number, gain: () => number): number {
  const intervals = times(RUNS, () => liftInterval(times(tasks, gain)));
  return percent(intervals.filter(({ low, high }) => low <= truth && truth <= high).length);
}

console.log("Coverage of the 95% interval, in percent, by number of tasks");
console.table(
  WORLDS.map(([world, truth, gain]) => ({
    world,
    ...Object.fromEntries(SIZES.map((tasks) => [`${tasks} tasks`, coverage(tasks, truth, gain)])),
  })),
);

/** Exact, over every share of tasks from 0 to 100% that gain 100 where the others gain `rest`. */
function worstCoverage(tasks: number, rest: number): number {
  const gains = (winners: number): number[] =>
    Array.from({ length: tasks }, (_, task) => (task < winners ? 100 : rest));
  const intervals = Array.from({ length: tasks + 1 }, (_, winners) => liftInterval(gains(winners)));
  let worst = 1;
  for (let share = 0.001; share < 0.9995; share += 0.001) {
    const truth = 100 * share + rest * (1 - share);
    let chance = (1 - share) ** tasks;
    let covered = 0;
    for (const [winners, { low, high }] of intervals.entries()) {
      if (low <= truth && truth <= high) covered += chance;
      chance *= ((tasks - winners) / (winners + 1)) * (share / (1 - share));
    }
    worst = Math.min(worst, covered);
  }
  return Math.round(1000 * worst) / 10;
}
for (const rest of [0, -100]) {
  console.log(
    `Worst case, each task gains 100 or ${rest}:`,
    SIZES.map((tasks) => worstCoverage(tasks, rest)).join(", "),
  );
}

function suite(cells: number, trials: number, drop: number): PairedCell[] {
  return times(cells, () => {
    const passRate = 0.5 + random() / 2;
    return {
      before: times(trials, () => trial(passRate)),
      after: times(trials, () => trial(passRate - drop)),
    };
  });
}

console.log("Outcomes of the regression test, in percent");
console.table(
  [
    [30, 3],
    [80, 1],
    [20, 4],
    [5, 16],
    [20, 1],
    [5, 1],
  ].map(([cells = 0, trials = 0]) => {
    const [same = [], worse = []] = [0, 0.2].map((drop) =>
      times(RUNS, () => testRegression({ cells: suite(cells, trials, drop) }).outcome),
    );
    const share = (outcomes: string[], wanted: string): number =>
      percent(outcomes.filter((one) => one === wanted).length);
    return {
      cells,
      trials,
      "false alarms": share(same, "regressed"),
      "20-point drops caught": share(worse, "regressed"),
      "called inconclusive": share(worse, "inconclusive"),
    };
  }),
);

const large = suite(5000, 3, 0.01);
const before = process.cpuUsage();
testRegression({ cells: large });
console.log(
  `5,000 cells of 3 trials: ${Math.round(process.cpuUsage(before).user / 1000)} ms of CPU`,
);
