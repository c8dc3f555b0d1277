// CPU time to assemble, compare and render a receipt of 10,000 cells, one in ten of them failing.
import { compareReceipts, renderReceipt } from "../packages/receipts/src/index.ts";
import { manyTasks, questions, vetoed, yes } from "../packages/receipts/test/fixtures.ts";

async function timed<Result>(name: string, work: () => Result | Promise<Result>): Promise<Result> {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  console.log(`${name.padEnd(10)}${Math.round((user + system) / 1000)} ms`);
  return result;
}

const tasks = manyTasks(10_000, (index: number) => ({
  "api/handed": [index % 10 === 0 ? vetoed() : yes()],
}));
const receipt = await timed("assemble", () => questions(tasks));
for (const format of ["terminal", "json", "markdown", "junit", "html"] as const) {
  await timed(format, () => renderReceipt({ receipt, format }));
}
await timed("compare", () => compareReceipts({ baseline: receipt, current: receipt }));
