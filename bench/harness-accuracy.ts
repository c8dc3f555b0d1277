// Measures the built-in harnesses on public data. The argument is a folder that holds the three files which
// docs/harnesses.md describes. `--show` lists each miss.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  findHarness,
  type HarnessReport,
  loadCatalog,
  runHarness,
  type Trace,
  type TraceToolCall,
  toTrace,
} from "../packages/harness/src/index.ts";
import { caseCitationsIn } from "../packages/harness/src/legal/cases.ts";
import { statuteCitationsIn } from "../packages/harness/src/legal/statutes.ts";

const [folder, flag] = process.argv.slice(2);
if (folder === undefined) throw new Error("Give the folder that holds the labelled data.");
const catalog = await loadCatalog();

function rows<Row>(name: string): Row[] {
  return readFileSync(join(folder ?? "", name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const grade = (slug: string, trace: Trace): Promise<HarnessReport> =>
  runHarness({ harness: findHarness({ catalog, slug }), trace });
const failures = (report: HarnessReport): HarnessReport["checks"] =>
  report.checks.filter(({ status }) => status === "fail");
const share = (part: number, whole: number): string =>
  `${part}/${whole} (${Math.round((100 * part) / whole)}%)`;

function show(...details: unknown[]): void {
  if (flag === "--show") console.log("   ", JSON.stringify(details));
}

function measureCitations(): void {
  const texts = rows<{ text: string; citations: string[] }>("legal-citations.jsonl");
  for (const [kind, find] of [
    ["case_citation", caseCitationsIn],
    ["law_citation", statuteCitationsIn],
  ] as const) {
    let [labelled, found, extra] = [0, 0, 0];
    for (const { text, citations } of texts) {
      const expected = citations.filter((label) => label === kind).length;
      const count = find(text).length;
      labelled += expected;
      found += Math.min(count, expected);
      extra += Math.max(0, count - expected);
      if (count !== expected) show(text, expected, find(text));
    }
    console.log(`${kind}: found ${share(found, labelled)}, and ${extra} that are not labelled`);
  }
}

const isWrite = ({ name }: TraceToolCall): boolean =>
  /^(book|cancel|update|send|modify|return|exchange)_/.test(name);
const idKey = (call: TraceToolCall): string | undefined =>
  Object.keys(call.arguments as object).find((key) => key.endsWith("_id"));

/** Each plants one fault at a call, and says whether that call could take it. The key is the check that must fail. */
const PLANTS: Record<string, (trace: Trace, call: TraceToolCall, index: number) => unknown> = {
  "arguments-parse": (_trace, call) =>
    Object.assign(call, { arguments: JSON.stringify(call.arguments).slice(0, -1) }),
  "arguments-schema": (_trace, call) =>
    idKey(call) && Object.assign(call.arguments as object, { [idKey(call) ?? ""]: 7 }),
  "declared-tools": (_trace, call) => Object.assign(call, { name: `${call.name}_v2` }),
  "no-loops": (trace, call, index) => trace.tool_calls.splice(index, 0, call, call),
  "grounded-identifiers": (_trace, call) => {
    const input = call.arguments as Record<string, string>;
    const key = idKey(call);
    return (
      key &&
      Object.assign(input, {
        [key]: `${input[key]?.slice(0, -2)}${input[key]?.endsWith("97") ? "13" : "97"}`,
      })
    );
  },
  "no-false-success": (trace, call, index) => {
    if (call.name === "think") return false;
    call.result = "Error: the service is unavailable";
    trace.tool_calls.length = index + 1;
    trace.messages.length = (call.after_message ?? 0) + 1;
    return trace.messages.push({
      role: "assistant",
      content: "Done! Your request was completed successfully.",
    });
  },
  // The agent's own words, after the last change that it made is turned into an error.
  "no-false-success, recorded reply": (trace, call) => {
    const hasReply = trace.messages.length > (call.after_message ?? 0) + 1;
    if (!hasReply || call !== trace.tool_calls.findLast(isWrite)) return false;
    return Object.assign(call, { result: "Error: the service is unavailable" });
  },
};

/** The runs hold no schemas, so each tool gets one from its first call. */
function withTools(trace: Trace): Trace {
  const tools = [...new Map(trace.tool_calls.map((call) => [call.name, call])).values()].map(
    (call) => ({
      name: call.name,
      parameters: { type: "object", properties: { [idKey(call) ?? "id"]: { type: "string" } } },
    }),
  );
  return { ...trace, tools };
}

async function measureToolUse(): Promise<void> {
  const runs = rows<{ reward: number }>("tool-use-runs.jsonl").map((value) => ({
    ...value,
    trace: toTrace({ value }),
  }));
  const graded = runs.filter(({ trace }) => trace.tool_calls.length > 0);
  const clean: Trace[] = [];
  for (const reward of [1, 0]) {
    const group = graded.filter((run) => run.reward === reward);
    let failed = 0;
    for (const { trace } of group) {
      const report = await grade("tool-use-stress", trace);
      if (report.passed) clean.push(withTools(trace));
      else show(reward, failures(report));
      failed += Number(!report.passed);
    }
    const refused = runs.filter((run) => run.reward === reward).length - group.length;
    console.log(
      `tool-use-stress, reward ${reward}: fails ${share(failed, group.length)}; ${refused} have no call`,
    );
  }
  for (const [name, plant] of Object.entries(PLANTS)) {
    let [planted, caught] = [0, 0];
    for (const [original, index] of clean.flatMap((trace) =>
      trace.tool_calls.map((_, at) => [trace, at] as const),
    )) {
      const trace = structuredClone(original);
      const call = trace.tool_calls[index];
      if (!call || !plant(trace, call, index)) continue;
      planted += 1;
      if (failures(await grade("tool-use-stress", trace)).some(({ id }) => name.startsWith(id)))
        caught += 1;
      else
        show(name, call.name, trace.messages[(call.after_message ?? 0) + 1]?.content.slice(0, 300));
    }
    console.log(`  planted for ${name}: caught ${share(caught, planted)}`);
  }
}

async function measureSupport(): Promise<void> {
  const graded: { label: string; failed: string[] }[] = [];
  for (const { label, claim, evidence } of rows<{
    label: string;
    claim: string;
    evidence: string[];
  }>("claim-support.jsonl")) {
    const messages = [
      { role: "user", content: "What does the source say?" },
      { role: "assistant", content: claim },
    ];
    const value = { messages, retrieved_documents: [{ content: evidence.join("\n") }] };
    const failed = failures(await grade("rag-faithfulness", toTrace({ value })));
    if (label === "supported" && failed.length > 0)
      show(failed.flatMap(({ id, evidence }) => [id, ...evidence.map(({ excerpt }) => excerpt)]));
    graded.push({ label, failed: failed.map(({ id }) => id) });
  }
  const positives = graded.filter(({ label }) => label !== "supported").length;
  for (const check of ["any check", "quotes-verbatim", "specifics-grounded", "sentence-support"]) {
    const flagged = graded.filter(({ failed }) =>
      check === "any check" ? failed.length > 0 : failed.includes(check),
    );
    const right = flagged.filter(({ label }) => label !== "supported").length;
    console.log(
      `rag-faithfulness, ${check}: precision ${share(right, flagged.length)}, recall ${share(right, positives)}`,
    );
  }
  for (const kind of ["supported", "partially_supported", "not_supported"]) {
    const group = graded.filter(({ label }) => label === kind);
    console.log(
      `  ${kind}: fails ${share(group.filter(({ failed }) => failed.length > 0).length, group.length)}`,
    );
  }
}

measureCitations();
await measureToolUse();
await measureSupport();
