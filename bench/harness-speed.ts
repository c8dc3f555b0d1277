// CPU time and memory of `pickled harness run`, on a day's traffic and on large, awkward traces.
// The first argument is the large traces' size in MiB, and a second, `day` or `large`, measures
// only those. A ratio of 4 or less means linear time.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { CLI, folderWith } from "./measure.ts";

const largest = Number(process.argv[2] ?? 8) * 2 ** 20;
const only = process.argv[3];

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

const POLICY = `{ slug: policy, description: A rule., version: 1, checks: [{ check: whenever,
  tool: pay*, when: has(call.arguments.id), require: '!calls.exists(c, c.name == call.name &&
  !c.failed && c.arguments.id == call.arguments.id)' }] }`;
const JOIN = `{ slug: join, description: A rule., version: 1, checks: [{ check: whenever, tool: pay*,
  require: 'calls.all(c, size(c.arguments.id) <= size(call.arguments.id))' }] }`;
const PROBE = `process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));`;
const SLUGS = [
  "tool-use-stress",
  "rag-faithfulness",
  "legal-citation-accuracy",
  "secret-leak",
  "policy",
];
const project = folderWith({
  "probe.cjs": PROBE,
  "harnesses/policy.yml": POLICY,
  "harnesses/join.yml": JOIN,
});

function measure(
  slug: string,
  folder: string,
  ...flags: string[]
): { seconds: number; mebibytes: number } {
  const args = [
    "--require",
    join(project, "probe.cjs"),
    CLI,
    "harness",
    "run",
    slug,
    "--trace",
    folder,
  ];
  const { status, stderr } = spawnSync(process.execPath, [...args, ...flags], {
    cwd: project,
    env: {},
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0 && status !== 1) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1) ?? "");
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, mebibytes: Math.round(maxRSS / 1024) };
}

const run = JSON.stringify(manyTurns(14_000));
const day = folderWith({
  "day.jsonl": Array.from({ length: 10_000 }, (_, at) => run.replaceAll("A1", `A${at}`)).join("\n"),
});
/** The same turns as OpenTelemetry spans, each of which repeats the conversation. */
function toSpans(traceId: string): object {
  const { messages } = JSON.parse(run) as { messages: { role: string; content: string }[] };
  const spans = Array.from({ length: 8 }, (_, turn) => ({
    traceId,
    spanId: `s${turn}`,
    name: "chat",
    startTimeUnixNano: `${turn}0000000`,
    endTimeUnixNano: `${turn}9000000`,
    attributes: Object.entries({
      "gen_ai.input.messages": messages.slice(0, 2 * turn + 1),
      "gen_ai.output.messages": [messages[2 * turn + 1]],
    }).map(([key, value]) => ({ key, value: { stringValue: JSON.stringify(value) } })),
  }));
  return { resourceSpans: [{ scopeSpans: [{ spans }] }] };
}

const spans = Array.from({ length: 10_000 }, (_, at) => JSON.stringify(toSpans(`t${at}`)));
spawnSync(process.execPath, [CLI, "keygen"], { cwd: project, env: {} });
const DAYS = [
  ...SLUGS.map((slug) => [slug, day, "--json"]),
  ["tool-use-stress", day],
  ["tool-use-stress", day, "--format", "junit"],
  ["tool-use-stress", day, "--sign", "pickled.key"],
  ["tool-use-stress", folderWith({ "spans.jsonl": spans.join("\n") })],
];
for (const [slug = "", folder = "", ...flags] of only === "large" ? [] : DAYS) {
  const { seconds, mebibytes } = measure(slug, folder, ...flags);
  const input = folder === day ? `${run.length} bytes` : `${spans[0]?.length} bytes of spans`;
  const command = [slug, ...flags].join(" ");
  console.log(`10,000 traces of ${input}, ${command}: ${seconds.toFixed(1)} s, ${mebibytes} MiB`);
}

for (const [shape, make] of only === "day" ? [] : Object.entries(SHAPES)) {
  const [small = "", large = ""] = [largest / 4, largest].map((bytes) =>
    folderWith({ "trace.json": JSON.stringify(make(bytes)) }),
  );
  const cells = SLUGS.map((slug) => {
    const [short, long] = [measure(slug, small).seconds, measure(slug, large).seconds];
    return `${slug} ${long.toFixed(1)} s (×${(long / short).toFixed(1)})`;
  });
  console.log(`${shape.padEnd(13)} ${cells.join("  ")}`);
}

if (only !== "day") {
  const folder = folderWith({ "trace.json": JSON.stringify(manyTurns(largest)) });
  console.log(
    `many turns, joined by an inequality: ${measure("join", folder).seconds.toFixed(1)} s`,
  );
}
