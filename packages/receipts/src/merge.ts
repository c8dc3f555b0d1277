import { InputError } from "@pickled/system";
import { canonicalJson, quantify } from "@pickled/system/internal";
import { assembleReceipt } from "./assemble.ts";
import { type Cell, cellsByKey, getCells, getTasks, getText, groupBy, type Task } from "./cells.ts";
import type { Receipt, ReceiptAgent, ReceiptSource } from "./types.ts";

/** One shard's receipt. */
export interface LabelledReceipt {
  /** How messages name it, such as its file. */
  label: string;
  receipt: Receipt;
}

const SAME_RUN = "Run every shard from the same commit, with the same flags.";

function refuse(code: string, message: string): never {
  throw new InputError({ code, message });
}

/** All that one run's shards agree on, by name. What a shard did not learn is left out. */
function listTraits(receipt: Receipt, givenSources: Set<unknown>): [string, unknown][] {
  const { shard, hash, ...counts } = receipt.plan;
  const tasks = getTasks(receipt);
  return [
    ["the number of shards", shard?.count],
    ["the version of Pickled", receipt.pickledVersion],
    ["the seed", counts.seed ?? null],
    ["the list of tasks", tasks.map(({ id }) => id)],
    ...tasks.map((task): [string, unknown] => [
      `the contract of "${task.id}"`,
      [getText(task), task.contractHash],
    ]),
    ...receipt.sources
      .filter(({ id }) => givenSources.has(id))
      .map(({ id, sha256 }): [string, unknown] => [`the text of the source "${id}"`, sha256]),
    ...(receipt.agents ?? []).map(({ id, provider, model, settingsHash }): [string, unknown] => [
      `the settings of the agent "${id}"`,
      [provider, model, settingsHash],
    ]),
    ...getCells(receipt).map(({ coord, mode, source, control }): [string, unknown] => [
      `the context "${coord.context}"`,
      [mode, source, control],
    ]),
    ["the list of sources", receipt.sources.map(({ id }) => id)],
    ["the product", receipt.product],
    ["the facts and misstatements", [receipt.facts, receipt.misstatements]],
    ["the matcher", [receipt.matcher, receipt.claimRulesVersion]],
    ["the context to measure lift from", receipt.versus ?? null],
    ["the threshold", receipt.threshold ?? null],
    ["the plan", [hash, counts]],
  ];
}

function checkEachIsShard(shards: LabelledReceipt[], first: LabelledReceipt): void {
  for (const { label, receipt } of shards) {
    if (receipt.status === "planned")
      refuse("not-a-shard", `${label} is a plan. Merge the receipts of real runs.`);
    if (!receipt.plan.shard)
      refuse("not-a-shard", `${label} is not a shard. Merge receipts made with --shard I/N.`);
    if (receipt.kind !== first.receipt.kind) {
      const kinds = `${first.label} holds ${first.receipt.kind} and ${label} holds ${receipt.kind}`;
      refuse("shard-mismatch", `${kinds}. Merge each kind on its own.`);
    }
    if (receipt.status !== "complete") {
      refuse(
        "shard-partial",
        `${label} is an unfinished shard. Finish it with --resume, then merge again.`,
      );
    }
  }
}

function checkSameRun(shards: LabelledReceipt[]): void {
  // A page that agents are only pointed at may change, and no verdict rests on it.
  const cells = shards.flatMap(({ receipt }) => getCells(receipt));
  const givenSources = new Set(
    cells.filter(({ mode }) => mode !== "web").map(({ source }) => source),
  );
  const seen = new Map<string, { label: string; json: string }>();
  for (const { label, receipt } of shards) {
    for (const [trait, value] of listTraits(receipt, givenSources)) {
      if (value === undefined) continue;
      const json = canonicalJson(value);
      const earlier = seen.get(trait);
      if (!earlier) seen.set(trait, { label, json });
      else if (earlier.json !== json) {
        refuse(
          "shard-mismatch",
          `${earlier.label} and ${label} do not match: they differ in ${trait}. ${SAME_RUN}`,
        );
      }
    }
  }
}

function checkAllPresent(shards: LabelledReceipt[], count: number): void {
  const byIndex = groupBy(shards, ({ receipt }) => receipt.plan.shard?.index ?? 0);
  for (const [index, [one, again]] of byIndex) {
    if (index < 1 || index > count)
      refuse("shard-mismatch", `${one.label} is shard ${index}/${count}. ${SAME_RUN}`);
    if (again) {
      const repeat = `Shard ${index}/${count} is repeated, in ${one.label} and ${again.label}`;
      refuse("shard-repeated", `${repeat}. Give each shard once.`);
    }
  }
  const missing: string[] = [];
  for (let index = 1; index <= count && missing.length < 10; index++) {
    if (!byIndex.has(index)) missing.push(`${index}/${count}`);
  }
  if (missing.length === 0) return;
  const absent = count - byIndex.size;
  const names = missing.join(", ") + (absent > missing.length ? ", …" : "");
  refuse(
    "shard-missing",
    `${absent === 1 ? `Shard ${names} is` : `Shards ${names} are`} missing. Give all ${count}.`,
  );
}

function mergeTasks(receipts: Receipt[]): Task[] {
  return [...groupBy(receipts.flatMap(getTasks), ({ id }) => id).values()].map((copies) => {
    const cells = copies
      .flatMap((task): Cell[] => task.cells)
      .sort((left, right) => (left.planIndex ?? 0) - (right.planIndex ?? 0))
      .map(({ planIndex, ...cell }) => cell);
    return { ...copies[0], cells } as Task;
  });
}

function mergeSources(receipts: Receipt[]): ReceiptSource[] {
  const sources = receipts.flatMap((receipt) => receipt.sources);
  return [...groupBy(sources, ({ id }) => id).values()].map(
    (copies) =>
      copies.find(({ documents }) => documents) ??
      copies.find(({ sha256 }) => sha256) ??
      copies.find(({ error }) => error) ??
      copies[0],
  );
}

function mergeAgents(receipts: Receipt[]): ReceiptAgent[] {
  const agents = receipts.flatMap((receipt) => receipt.agents ?? []);
  return [...groupBy(agents, ({ id }) => id).values()].map((copies) => {
    const versions = new Set(copies.flatMap(({ version }) => version ?? []));
    return versions.size === 0 ? copies[0] : { ...copies[0], version: [...versions].join(", ") };
  });
}

/** The receipt of an unsharded run. Missing, repeated, partial or mismatched shards throw. */
export function mergeReceipts({ receipts: shards }: { receipts: LabelledReceipt[] }): Receipt {
  const [first] = shards;
  if (!first)
    refuse("shard-missing", "There is nothing to merge. Give the receipt of every shard.");
  checkEachIsShard(shards, first);
  checkSameRun(shards);
  const { shard, ...plan } = first.receipt.plan;
  checkAllPresent(shards, shard?.count ?? 1);

  const receipts = shards
    .map(({ receipt }) => receipt)
    .sort((left, right) => (left.plan.shard?.index ?? 0) - (right.plan.shard?.index ?? 0));
  const { runId, comparison, rescored, ...shared } = receipts[0] ?? first.receipt;
  const sandboxes = receipts
    .filter((receipt) => getCells(receipt).length > 0)
    .map(({ sandbox }) => sandbox);
  const durations = receipts.flatMap(({ durationMs }) => durationMs ?? []);
  const merged = assembleReceipt({
    ...shared,
    startedAt: receipts.flatMap(({ startedAt }) => startedAt ?? []).sort()[0],
    durationMs: durations.length > 0 ? Math.max(...durations) : undefined,
    sources: mergeSources(receipts),
    agents: shared.agents && mergeAgents(receipts),
    // One unconfined shard makes the whole run unconfined.
    sandbox: sandboxes.includes("none") ? "none" : sandboxes.find(Boolean),
    plan,
    [shared.kind]: mergeTasks(receipts),
  });
  const held = getCells(merged).length;
  if (held !== plan.selectedCells || cellsByKey(merged).size !== held) {
    const counts = `${quantify(held, "cell")}, ${cellsByKey(merged).size} of them distinct`;
    refuse(
      "shard-mismatch",
      `The shards hold ${counts}, and the plan has ${plan.selectedCells}. ${SAME_RUN}`,
    );
  }
  return merged;
}
