import { type Receipt, readReceipt, type TaskKind } from "@pickled/receipts";
import { InputError, NotMeasuredError } from "@pickled/system";

/** Read before the run, so that a baseline that cannot serve costs nothing. */
export async function readBaseline(path: string, kind: TaskKind): Promise<Receipt> {
  const baseline = await readReceipt({ path });
  const explain = (fault: string, fix: string): string =>
    `The baseline ${path} ${fault}, so nothing was run. Name ${fix}.`;
  if (baseline.kind !== kind) {
    const message = explain(`holds ${baseline.kind}`, `a receipt of ${kind}`);
    throw new InputError({ code: "baseline-kind", message });
  }
  if (baseline.status !== "complete") {
    const message = explain(`is a ${baseline.status} receipt`, "the receipt of a complete run");
    throw new NotMeasuredError({ code: "baseline-unfinished", message });
  }
  const { shard } = baseline.plan;
  if (shard && shard.count > 1) {
    const merged = 'the receipt that "pickled merge" makes of all the shards';
    const message = explain(`is only shard ${shard.index}/${shard.count}`, merged);
    throw new InputError({ code: "baseline-shard", message });
  }
  return baseline;
}
