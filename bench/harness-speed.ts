// CPU time to read and grade traces of two sizes, ordinary and awkward. A ratio near 4 means linear time.
// The argument is the larger size in MiB; the default is just under the limit.
import {
  loadCatalog,
  MAX_TRACE_BYTES,
  needsProject,
  parseTrace,
  runHarness,
} from "../packages/harness/src/index.ts";

const largest = Number(process.argv[2] ?? MAX_TRACE_BYTES / 2 ** 20 - 2) * 2 ** 20;

function fill(bytes: number, piece: (index: number) => string): string {
  const pieces: string[] = [];
  for (let size = 0; size < bytes; size += Buffer.byteLength(JSON.stringify(pieces.at(-1))) - 2)
    pieces.push(piece(pieces.length));
  return pieces.join("");
}

function oneAnswer(piece: (index: number) => string): (bytes: number) => object {
  return (bytes) => {
    const content = `x ${fill(bytes / 2, piece)}`;
    return {
      messages: [
        { role: "user", content: "Why?" },
        { role: "assistant", content },
      ],
      tool_calls: [{ name: "pay", arguments: {}, error: "no", after_message: 0 }],
      retrieved_documents: [{ content }],
    };
  };
}

function manyTurns(bytes: number): object {
  const turns = Array.from({ length: bytes / 330 }, (_, index) => index);
  return {
    messages: turns.flatMap((turn) => [
      { role: "user", content: `Pay order A${turn}00.` },
      { role: "assistant", content: `Order A${turn}00 was paid successfully [${turn % 9}].` },
    ]),
    tool_calls: turns.map((turn) => ({
      name: "pay_order",
      arguments: { id: `A${turn}00` },
      result: turn % 2 ? "ok" : "Error: no",
      after_message: 2 * turn,
    })),
    retrieved_documents: turns.map((turn) => ({ content: `Order A${turn}00 is open.` })),
    tools: [{ name: "pay_order", parameters: { properties: { id: { pattern: "^A\\d+$" } } } }],
  };
}

const SHAPES: Record<string, (bytes: number) => object> = {
  prose: oneAnswer(
    (n) =>
      `In Ames v. Cole, ${n % 900} F.3d ${n % 1500} (1999), the court held that "claim ${n} must fail" for want of notice [1]. `,
  ),
  "many turns": manyTurns,
  "one word": oneAnswer(() => "aaaaaaaa"),
  spaces: oneAnswer(() => "        "),
  digits: oneAnswer(() => "1 1,1.1 "),
  capitals: oneAnswer(() => "1 A. B. C. v. D § "),
  "open marks": oneAnswer(() => "[(“ ' \"` ** http://"),
  "key prefixes": oneAnswer(() => "xoxb-sk-ant-eyJ-SG.a.postgres://"),
};

const harnesses = (await loadCatalog()).filter((harness) => !needsProject(harness));
async function seconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

for (const [shape, make] of Object.entries(SHAPES)) {
  const [small = "", large = ""] = [largest / 4, largest].map((bytes) =>
    JSON.stringify(make(bytes)),
  );
  const cells: string[] = [];
  for (const harness of harnesses) {
    const time = (text: string): Promise<number> =>
      seconds(() => runHarness({ harness, trace: parseTrace({ text }).trace }));
    const [short, long] = [await time(small), await time(large)];
    cells.push(`${harness.slug} ${long.toFixed(2)} s (×${(long / short).toFixed(1)})`);
  }
  console.log(`${shape.padEnd(13)} ${cells.join("  ")}`);
}
