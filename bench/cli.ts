// Prints the table in docs/performance.md. Name cases to run only those: `pnpm bench start-up latency`.
import { apiCheck, largeTexts, manyRuns } from "./large-inputs.ts";
import { attempts, installedSize, startUp } from "./local.ts";
import type { Row } from "./measure.ts";
import { latency, oneQuestion, promptCache, throughput } from "./questions.ts";

const bothProviders = (count: number) => async (): Promise<Row[]> => [
  ...(await throughput("anthropic", count)),
  ...(await throughput("openai", count)),
];

const cases: Record<string, () => Promise<Row[]>> = {
  "start-up": startUp,
  one: oneQuestion,
  "1000": bothProviders(1000),
  "10000": bothProviders(10_000),
  latency,
  runs: manyRuns,
  large: largeTexts,
  api: apiCheck,
  cache: promptCache,
  attempts,
  size: installedSize,
};

const named = process.argv.slice(2);
console.log("| case | Pickled | baseline | result | target |\n| --- | --- | --- | --- | --- |");
for (const [key, run] of Object.entries(cases)) {
  if (named.length > 0 && !named.includes(key)) continue;
  for (const { name, measured, baseline, result, target, holds } of await run()) {
    console.log(
      `| ${name} | ${measured} | ${baseline} | ${result} | ${target}${holds ? "" : ", missed"} |`,
    );
    if (!holds) process.exitCode = 1;
  }
}
