import { type Reply, startModelServer } from "@pickled/testkit/model-server";
import {
  CLI,
  folderWith,
  limitRow,
  median,
  medianSeconds,
  type Row,
  ratioRow,
  timeNode,
  timeNodeWithUsage,
} from "./measure.ts";

export const ANSWER = "Run npm install acme.";
const MODELS = { anthropic: "claude-haiku-4-5", openai: "gpt-5.5" };
type Provider = keyof typeof MODELS;

export function makeProject(provider: Provider, count: number, source?: string): string {
  const question = (index: number): string =>
    `  - id: q${index}\n    question: How do I start, case ${index}?\n    agents: [api]\n    contexts: [only]\n    expects: [install]\n`;
  const config = `schemaVersion: 2
product: { name: acme, description: A job queue }
sources: { docs: { path: ./docs.md } }
agents: { api: { provider: ${provider}, model: ${MODELS[provider]} } }
contexts: { only: { mode: ${source ? "inject, source: docs" : "memory"} } }
facts: { install: { statement: It installs from npm., match: { allOf: [npm install acme] } } }
thresholds: { questions: 100 }
questions:
${Array.from({ length: count }, (_, index) => question(index)).join("")}`;
  return folderWith({ "pickled.yml": config, "docs.md": source ?? ANSWER });
}

export async function withServer<Value>(
  reply: Reply,
  promptCache: boolean,
  work: (env: Record<string, string>) => Promise<Value>,
): Promise<Value> {
  const { url, close } = await startModelServer({
    reply: () => reply,
    keepRequests: false,
    promptCache,
  });
  const env = {
    ANTHROPIC_API_KEY: "dummy-key",
    ANTHROPIC_BASE_URL: url,
    OPENAI_API_KEY: "dummy-key",
    OPENAI_BASE_URL: url,
  };
  return work(env).finally(close);
}

export const check = (project: string): string[] => [CLI, "check", project, "--concurrency", "16"];

export function throughput(provider: Provider, count: number): Promise<Row[]> {
  const project = makeProject(provider, count);
  const name = `${count.toLocaleString("en")} questions, \`${provider}\``;
  const peaks = { pickled: [] as number[], loop: [] as number[] };
  return withServer(ANSWER, false, async (env) => {
    const measured = (who: keyof typeof peaks, args: string[]) => async () => {
      const measurement = await timeNodeWithUsage(args, env);
      peaks[who].push(measurement.mebibytes);
      return measurement;
    };
    const [pickled = 0, loop = 0] = await medianSeconds(5, [
      measured("pickled", check(project)),
      measured("loop", ["bench/sdk-loop.mjs", provider, String(count)]),
    ]);
    const time = ratioRow(name, pickled, { name: "a bare SDK loop", seconds: loop }, 1.3);
    if (count < 10_000) return [time];
    const peak = Math.max(...peaks.pickled);
    const baseline = `${Math.round(median(peaks.loop))} MiB, a bare SDK loop`;
    return [time, { ...limitRow("its peak memory", peak, 250, "MiB"), baseline }];
  });
}

const BARE_FETCH = `fetch(process.env.ANTHROPIC_BASE_URL + "/v1/messages", { method: "POST", body: '{"messages":[]}' }).then((reply) => reply.json())`;

export function oneQuestion(): Promise<Row[]> {
  const projects = { anthropic: makeProject("anthropic", 1), openai: makeProject("openai", 1) };
  return withServer(ANSWER, false, async (env) => {
    const [seconds = 0, ...times] = await medianSeconds(21, [
      () => timeNode(["-e", BARE_FETCH], env),
      ...Object.values(projects).map((project) => () => timeNode(check(project), env)),
    ]);
    return Object.keys(projects).map((provider, at) =>
      ratioRow(
        `one question, \`${provider}\``,
        times[at] ?? 0,
        { name: "a bare `fetch`", seconds },
        1.6,
      ),
    );
  });
}

export function latency(): Promise<Row[]> {
  const project = makeProject("anthropic", 200);
  return withServer({ text: ANSWER, delayMs: 200 }, false, async (env) => {
    const [seconds = 0] = await medianSeconds(5, [() => timeNode(check(project), env)]);
    return [
      ratioRow(
        "200 questions at 200 ms",
        seconds,
        { name: "the ideal", seconds: Math.ceil(200 / 16) * 0.2 },
        1.2,
      ),
    ];
  });
}

/** Anthropic's prices for writing to and reading from the cache, as multiples of the input price. */
const CACHE_PRICE = { write: 1.25, read: 0.1 };

export function promptCache(): Promise<Row[]> {
  const project = makeProject("anthropic", 50, `${ANSWER}\n`.repeat(5000).slice(0, 100_000));
  return withServer({ text: ANSWER, delayMs: 200 }, true, async (env) => {
    const { input, cacheRead, cacheWrite } = JSON.parse(
      (await timeNode([...check(project), "--json"], env)).stdout,
    ).usage.tokens;
    const billed = input + cacheWrite * CACHE_PRICE.write + cacheRead * CACHE_PRICE.read;
    const uncached = input + cacheWrite + cacheRead;
    const tokens = (count: number): string =>
      `${Math.round(count / 1000).toLocaleString("en")}k tokens`;
    return [
      {
        name: "50 questions on a 100 KB source",
        measured: `billed as ${tokens(billed)}`,
        baseline: `${tokens(uncached)}, uncached`,
        result: `${((100 * billed) / uncached).toFixed(1)}%`,
        target: "≤ 15%",
        holds: billed <= 0.15 * uncached,
      },
    ];
  });
}
