// CPU time of the claim matcher: on hostile texts at two sizes, to show that it is linear, and on ordinary work.
import { indexSource, scoreTrial } from "../packages/scoring/src/internal.ts";

const SMALL = 64 * 1024;
const GROWTH = 4;
const HOSTILE = [
  "never use acme ",
  "no acme, ",
  "no acme, not x#, ",
  "acme is deprecated. ",
  "not really very quite just only, a b, acme and or ",
  `acme is not ${"been ".repeat(50)}`,
  "acme",
  "acme-",
  "*_[`<a ",
  "[x](",
  "` `` ``` ",
  "> ",
  " ",
  "\n",
  "1,",
  "| not acme ",
  "| Old | New |\n| acme | x |\n",
  "Bad:\n- acme\n",
  "```\n// bad\nacme\n",
  "é\u200B’—",
];

function cpuMs(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

/** Repeats a unit. Each `#` in it counts up, so that no sentence is ever met twice. */
function fill(unit: string, size: number): string {
  let count = 0;
  return unit.repeat(Math.ceil(size / unit.length)).replace(/(?<=[a-z])#/g, () => String(count++));
}
// A source is the worst case: every occurrence in it is judged, where an answer stops at the first that counts.
const timeOn = (text: string): number =>
  cpuMs(() => {
    const source = indexSource([{ file: "hostile.md", text: `x ${text}!` }]);
    source.findMisstatement({ allOf: ["acme"], regex: ["(a+)+$"] });
  });

console.table(
  HOSTILE.map((unit) => {
    timeOn(fill(unit, 1024));
    return {
      unit: unit.slice(0, 30),
      "64 KiB, ms": timeOn(fill(unit, SMALL)),
      "256 KiB, ms": timeOn(fill(unit, GROWTH * SMALL)),
    };
  }),
);

const answer = fill(
  "Install it with `npm install acme`, and **never** use `acme-legacy`.\n\n- Jobs retry twice.\n\n",
  1000,
);
const contract = {
  facts: {
    install: { match: { allOf: ["npm install acme"] } },
    retry: { match: { anyOf: ["three times"] } },
  },
  misstatements: { legacy: { match: { anyOf: ["acme-legacy"] } } },
};
const trials = cpuMs(() => {
  for (let trial = 0; trial < 10_000; trial++) scoreTrial({ answer, mode: "inject", ...contract });
});
console.log(`10,000 trials of 1 KB: ${trials} ms`);

const text = fill(
  `## Queues\n\n${fill("A worker takes the **next** job from `queue`, and runs it. ", 900)}\n\n`,
  4 * 1024 ** 2,
);
const source = indexSource([{ file: "llms.txt", text: `${text}Use acme-legacy.` }]);
const search = (phrase: string): number =>
  cpuMs(() => source.findMisstatement({ allOf: [phrase] }));
console.log(
  `A source of 4 MiB: ${search("acme-legacy")} ms for the first statement, ${search("absent")} ms for the next`,
);
console.log(`A phrase that stands in each of its sentences: ${search("worker")} ms`);
