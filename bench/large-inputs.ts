import {
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { startModelServer } from "@pickled/testkit/model-server";
import { CLI, folderWith, limitRow, type Row, timeNode, timeNodeWithUsage } from "./measure.ts";
import { ANSWER, check, makeProject, withServer } from "./questions.ts";

export function manyRuns(): Promise<Row[]> {
  const project = makeProject("anthropic", 5000);
  return withServer(ANSWER, false, async (env) => {
    await timeNode(check(project), env);
    const runs = join(project, ".pickled/runs");
    const [first = ""] = readdirSync(runs);
    for (let copy = 1; copy < 100; copy++) {
      const id = first.replace(/.{6}$/, String(copy).padStart(6, "0"));
      mkdirSync(join(runs, id));
      for (const name of readdirSync(join(runs, first))) {
        const [from, to] = [join(runs, first, name), join(runs, id, name)];
        if (name === "run.json")
          writeFileSync(to, readFileSync(from, "utf8").replaceAll(first, id));
        else linkSync(from, to);
      }
    }
    const { cpuSeconds } = await timeNodeWithUsage([CLI, "runs", project]);
    return [limitRow("`runs` over 100 runs of 5,000 trials", cpuSeconds, 0.5, "s of CPU")];
  });
}

export async function largeTexts(): Promise<Row[]> {
  const source = `${ANSWER}\n`.repeat(200_000).slice(0, 4 * 2 ** 20);
  const injected = await withServer(ANSWER, false, (env) =>
    timeNodeWithUsage(check(makeProject("anthropic", 400, source)), env),
  );
  const refused = await withServer("word ".repeat(4_000_000), false, (env) =>
    timeNodeWithUsage(check(makeProject("anthropic", 1)), env, 3),
  );
  return [
    limitRow("400 questions on a 4 MiB source", injected.mebibytes, 350, "MiB"),
    limitRow("one 20 MB reply, refused", refused.mebibytes, 350, "MiB"),
  ];
}

const writeSnippet = (index: number): string => `\`\`\`ts
import { Hono } from "hono";
import { getCookie } from "hono/cookie";

const app = new Hono<{ Variables: { user${index}: string } }>();
app.get("/posts${index}/:id", async (c) => {
  const page = c.req.query("page${index}");
  return c.json({ id: c.req.param("id"), page, theme: getCookie(c, "theme") });
});
\`\`\`
`;

/** Hono's types, which the hub depends on, are as heavy on generics as any. */
export async function apiCheck(): Promise<Row[]> {
  const pages = Array.from({ length: 100 }, (_, page) => [
    `docs/${page}.md`,
    Array.from({ length: 6 }, (_, block) => writeSnippet(page * 6 + block)).join("\n"),
  ]);
  const config = {
    schemaVersion: 2,
    product: { name: "Hono", description: "A web framework" },
    api: { packages: [realpathSync("packages/hub/node_modules/hono")] },
    sources: { docs: { codebase: "docs" } },
    agents: { api: { provider: "anthropic", model: "claude-haiku-4-5" } },
    contexts: { memory: { mode: "memory" }, docs: { mode: "inject", source: "docs" } },
    defaults: { agents: ["api"], contexts: ["memory", "docs"] },
    thresholds: { questions: 100 },
    questions: Array.from({ length: 1000 }, (_, index) => `How do I serve page ${index}?`),
  };
  const project = folderWith({
    ...Object.fromEntries(pages),
    "pickled.yml": JSON.stringify(config),
  });
  const docs = await timeNodeWithUsage([CLI, "test", "--strict", project]);
  const server = await startModelServer({
    reply: ({ index }) => writeSnippet(index),
    keepRequests: false,
  });
  const env = { ANTHROPIC_API_KEY: "dummy-key", ANTHROPIC_BASE_URL: server.url };
  const answers = await timeNodeWithUsage([...check(project), "--context", "memory"], env).finally(
    server.close,
  );
  return [
    limitRow("`api` on 600 blocks of docs", docs.cpuSeconds, 10, "s of CPU"),
    limitRow("`api` on 1,000 answers", answers.cpuSeconds, 20, "s of CPU"),
    limitRow("its peak memory", Math.max(docs.mebibytes, answers.mebibytes), 500, "MiB"),
  ];
}
