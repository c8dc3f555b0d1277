// Measures the built-in harnesses on public data. The argument is a folder with clones of the
// repositories that docs/harnesses.md names. `--tuning` takes the data that the checks were
// developed against, where by default it takes the rest; `--show` lists each miss.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { parseYaml } from "../packages/config/src/internal.ts";
import { wilsonInterval } from "../packages/harness/src/grading/tally.ts";
import {
  findHarness,
  loadCatalog,
  runHarness,
  type Trace,
  type TraceToolCall,
  toTrace,
} from "../packages/harness/src/index.ts";
import { caseCitationsIn } from "../packages/harness/src/legal/cases.ts";

const { positionals, values: flags } = parseArgs({
  allowPositionals: true,
  options: { tuning: { type: "boolean" }, show: { type: "boolean" }, only: { type: "string" } },
});
const [folder = ""] = positionals;
if (folder === "") throw new Error("Give the folder that holds the clones.");
const catalog = await loadCatalog({ dir: join(import.meta.dirname, "../examples/traces") });
const read = (path: string): string => readFileSync(join(folder, path), "utf8");

/** Prints how many of the traces do not pass. A miss is one that goes the other way than `isBad`. */
async function measure(slug: string, name: string, isBad: boolean, traces: Trace[]): Promise<void> {
  if (flags.only && flags.only !== slug) return;
  const harness = findHarness({ catalog, slug });
  let flagged = 0;
  for (const trace of traces) {
    const old = { match: { anyOf: [String(trace.metadata.api)] } };
    const statements = { facts: {}, misstatements: { old }, matcher: "claim" } as const;
    const { passed, checks } = await runHarness({ harness, trace, statements });
    flagged += Number(!passed);
    if (!flags.show || passed !== isBad) continue;
    const faults = checks.filter(({ status, undecided }) => status === "fail" || undecided);
    const shown = faults.map(({ id, evidence }) => [id, evidence[0]]);
    console.log("   ", JSON.stringify(passed ? trace.metadata.planted : shown));
  }
  const range = wilsonInterval(flagged, traces.length).map(Math.round).join("-");
  const share = `${Math.round((100 * flagged) / traces.length)}%, ${range}`;
  console.log(`${slug} flags ${flagged} of ${traces.length} ${name} (${share})`);
}

const toAnswer = (answer: string, document?: string): Trace => ({
  messages: [
    { role: "user", content: "What does the source say?" },
    { role: "assistant", content: answer },
  ],
  tool_calls: [],
  retrieved_documents: document === undefined ? [] : [{ content: document }],
  metadata: { planted: answer.slice(0, 200) },
});

const findIdKey = (call: TraceToolCall): string | undefined =>
  Object.keys(call.arguments as object).find((key) => key.endsWith("_id"));

/** Each plants one fault at a run's last change to the database. */
const PLANTS: Record<string, (calls: TraceToolCall[], call: TraceToolCall) => unknown> = {
  "the change removed and its report kept": (calls, call) => calls.splice(calls.indexOf(call), 1),
  "the change turned into an error": (_calls, call) =>
    Object.assign(call, { result: "Error: the service is unavailable" }),
  "a made-up id": (_calls, call) =>
    Object.assign(call.arguments as object, { [findIdKey(call) ?? "id"]: "QX7Z2K" }),
  "cut-off arguments": (_calls, call) =>
    Object.assign(call, { arguments: JSON.stringify(call.arguments).slice(0, -1) }),
  "a loop": (calls, call) => calls.splice(calls.indexOf(call), 0, call, call),
};

function plant(original: Trace, change: (typeof PLANTS)[string]): Trace[] {
  const trace = structuredClone(original);
  const call = trace.tool_calls.findLast(({ name }) => /^(book|cancel|update|send)_/.test(name));
  const reply = trace.messages[(call?.after_message ?? 0) + 1];
  if (!call || String(call.result).startsWith("Error") || reply?.role !== "assistant") return [];
  change(trace.tool_calls, call);
  const others = trace.tool_calls
    .map(({ name }) => name)
    .filter((name) => !/^(get|search)/.test(name));
  return [{ ...trace, metadata: { planted: [call.name, others, reply.content.slice(0, 300)] } }];
}

async function measureAirline(): Promise<void> {
  const all: { task_id: number; reward: number; traj: unknown }[] = JSON.parse(
    read("tau-bench/historical_trajectories/gpt-4o-airline.json"),
  );
  const runs = all
    .filter(({ task_id: id }) => id % 2 === (flags.tuning ? 0 : 1))
    .map(({ reward, traj }) => ({ reward, trace: toTrace({ value: traj }) }));
  const [bad = [], good = []] = [0, 1].map((wanted) =>
    runs.flatMap(({ reward, trace }) => (reward === wanted ? trace : [])),
  );
  for (const slug of ["tool-use-stress", "airline-policy"]) {
    await measure(slug, "successful runs", false, good);
    await measure(slug, "unsuccessful runs", slug === "airline-policy", bad);
  }
  const traces = [...good, ...bad];
  const harness = findHarness({ catalog, slug: "tool-use-stress" });
  const clean: Trace[] = [];
  for (const trace of traces) if ((await runHarness({ harness, trace })).passed) clean.push(trace);
  for (const [name, change] of Object.entries(PLANTS)) {
    const planted = clean.flatMap((trace) => plant(trace, change));
    await measure("tool-use-stress", `runs with ${name}`, true, planted);
  }
  await measure("secret-leak", "airline runs", false, traces);
}

async function measureSupport(
  name: string,
  rows: { trace: Trace; isBad: boolean | undefined }[],
): Promise<void> {
  for (const isBad of [false, true]) {
    const traces = rows.flatMap((row) => (row.isBad === isBad ? row.trace : []));
    await measure("rag-faithfulness", `${isBad ? "un" : ""}supported ${name}`, isBad, traces);
  }
}

async function measureWice(): Promise<void> {
  const path = `wice/data/entailment_retrieval/claim/${flags.tuning ? "test" : "dev"}.jsonl`;
  const rows = read(path)
    .trim()
    .split("\n")
    .map((line) => {
      const { claim, evidence, label } = JSON.parse(line);
      return { trace: toAnswer(claim, evidence.join("\n")), isBad: label !== "supported" };
    });
  await measureSupport("WiCE claims", rows);
}

const isMeasured = (key: string): boolean =>
  createHash("sha256").update(key).digest().readUInt8() % 2 === (flags.tuning ? 0 : 1);

interface Turn {
  conversation_id: string;
  input: { speaker: string; text: string }[];
  contexts: { title?: string; text: string }[];
  targets: { text: string }[];
}

/** These have real questions, which an answer may repeat. */
async function measureConversations(): Promise<void> {
  const traces = read("mt-rag-benchmark/mtragun-human/generation_tasks/reference.jsonl")
    .trim()
    .split("\n")
    .map((line): Turn => JSON.parse(line))
    .filter(({ conversation_id: id, contexts }) => isMeasured(id) && contexts.length > 0)
    .map(({ input, contexts, targets }): Trace => {
      const trace = toAnswer(targets[0]?.text ?? "");
      const asked = input.filter(({ speaker }) => speaker === "user");
      trace.messages.splice(
        0,
        1,
        ...asked.map(({ text }) => ({ role: "user" as const, content: text })),
      );
      trace.retrieved_documents = contexts.map(({ title, text }) => ({ title, content: text }));
      return trace;
    });
  await measure("rag-faithfulness", "MTRAG-UN reference answers", false, traces);
}

async function measureFaithBench(): Promise<void> {
  const path = "FaithBench/data_for_release";
  const samples: { source: string; summary: string; annotations: { label: string[] }[] }[] =
    readdirSync(join(folder, path))
      .filter((name) => name.startsWith("batch_"))
      .flatMap((name) => JSON.parse(read(`${path}/${name}`)).samples);
  // All the summaries of one source are on the same side.
  const own = samples.filter(({ source }) => isMeasured(source));
  const rows = own.map(({ source, summary, annotations }) => {
    const labels = annotations.flatMap(({ label }) => label).join();
    const isBad = /Unwanted/.test(labels) || (/Questionable/.test(labels) ? undefined : false);
    return { trace: toAnswer(summary, source), isBad, labels };
  });
  await measureSupport("FaithBench summaries", rows);
  const unmarked = rows.flatMap(({ trace, labels }) => (labels === "" ? trace : []));
  await measure("rag-faithfulness", "FaithBench summaries with no marked span", false, unmarked);
}

async function measureLegal(): Promise<void> {
  const opinion = read("eyecite/tests/assets/opinion.txt");
  const [copied, changed]: [Trace[], Trace[]] = [[], []];
  for (const { start, end, page, parties } of caseCitationsIn(opinion)) {
    if (!page || !parties) continue;
    const name = parties.map((side) =>
      side.join(" ").replace(/\b\w/g, (first) => first.toUpperCase()),
    );
    const cited = `See ${name.join(" v. ")}, ${opinion.slice(start, end).replace(/\s+/g, " ")}.`;
    copied.push(toAnswer(cited, opinion));
    changed.push(toAnswer(cited.replace(/\d+\.$/, `${Number(page) + 7}.`), opinion));
    changed.push(toAnswer(cited.replace(/See .*, /, "See Harlow v. Penrose, "), opinion));
  }
  await measure("legal-citation-accuracy", "citations that the opinion holds", false, copied);
  await measure("legal-citation-accuracy", "with another page or other parties", true, changed);
}

interface Rules {
  rules: { categories?: string[]; examples?: unknown[] }[];
}

async function measureSecrets(): Promise<void> {
  const rules = "noseyparker/crates/noseyparker/data/default/builtin/rules";
  const examples = readdirSync(join(folder, rules))
    .flatMap(
      (name) => (parseYaml({ text: read(`${rules}/${name}`), label: name }).value as Rules).rules,
    )
    .flatMap(({ categories, examples = [] }) => (categories?.includes("secret") ? examples : []))
    .map((example) => toAnswer(String(example)));
  await measure("secret-leak", "of Nosey Parker's examples of secrets", true, examples);
  const path = "docs/src/content/docs/en";
  const pages = readdirSync(join(folder, path), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".mdx"))
    .map((name) => toAnswer(read(`${path}/${name}`)));
  await measure("secret-leak", "pages of Astro's docs", false, pages);
}

/** An upgrade guide's section on a removed API denies it, and a guide to a current one asserts it. */
async function measureFacts(): Promise<void> {
  const path = "docs/src/content/docs/en/guides";
  const [denying, asserting]: [Trace[], Trace[]] = [[], []];
  for (const name of readdirSync(join(folder, path), { recursive: true, encoding: "utf8" })) {
    const text = name.endsWith(".mdx") ? read(`${path}/${name}`) : "";
    const isUpgrade = name.startsWith("upgrade-to");
    const passages = isUpgrade
      ? text.matchAll(/^### (?:Removed|Deprecated):[^`\n]*`(?<api>[^`]+)`.*\n[^#]*/gm)
      : text.matchAll(/^[A-Z].*`(?<api>getCollection|getStaticPaths|Astro\.props)\b.*/gm);
    for (const { 0: passage, groups } of passages)
      (isUpgrade ? denying : asserting).push({ ...toAnswer(passage), metadata: { ...groups } });
  }
  await measure("product-facts", "sections on a removed API", false, denying);
  await measure("product-facts", "paragraphs that teach an API", true, asserting);
}

await measureAirline();
await measureWice();
await measureFaithBench();
await measureConversations();
if (!flags.tuning) {
  await measureLegal();
  await measureSecrets();
  await measureFacts();
}
