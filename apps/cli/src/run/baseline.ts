import { compareReceipts, type Receipt, readReceipt, type TaskKind } from "@pickled/receipts";
import { InputError, NotMeasuredError } from "@pickled/system";

/** Read before the run, so that a baseline that cannot serve costs nothing. */
export async function readBaseline(path: string, kind: TaskKind): Promise<Receipt> {
  const baseline = await readReceipt({ path });
  if (baseline.kind !== kind) {
    const message = `The baseline ${path} holds ${baseline.kind}, and this run is of ${kind}. Name a receipt of ${kind}.`;
    throw new InputError({ code: "baseline-kind", message });
  }
  if (baseline.status !== "complete") {
    const message = `The baseline ${path} is a ${baseline.status} receipt, so nothing was run. Name the receipt of a complete run.`;
    throw new NotMeasuredError({ code: "baseline-unfinished", message });
  }
  const { shard } = baseline.plan;
  if (shard && shard.count > 1) {
    const message = `The baseline ${path} is only shard ${shard.index}/${shard.count}, so nothing was run. Name the receipt that "pickled merge" makes of all the shards.`;
    throw new InputError({ code: "baseline-shard", message });
  }
  return baseline;
}

export function withComparison(
  current: Receipt,
  baseline: Receipt | undefined,
  failOnDrop: boolean | undefined,
): Receipt {
  return baseline
    ? { ...current, comparison: compareReceipts({ baseline, current, failOnDrop }) }
    : current;
}
