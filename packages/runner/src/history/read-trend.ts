import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import {
  buildTrend,
  readReceipt,
  safeReceipt,
  type Trend,
  type TrendOptions,
} from "@pickled/receipts";
import { listRunHeaders, readRunReceipt } from "@pickled/receipts/journal";
import { getMessage, InputError, walkFiles } from "@pickled/system/internal";
import { checkWholeNumber } from "../options.ts";
import { checkRunOutput } from "../output/receipt-file.ts";
import { isOfConfig } from "./find-resumable.ts";
import { locateJournal } from "./recorded-runs.ts";

/** What `readTrend` takes. */
export interface ReadTrendOptions {
  /** Receipts, folders of them, projects or config files. Defaults to this folder's journal. */
  paths?: string[];
  /** Keeps only the newest runs. Defaults to 50 of each journal, and every receipt. */
  last?: number;
  /** Where the trend is to go. One of the receipts, or a file of the project, is refused. */
  output?: string;
}

type Found = TrendOptions["receipts"];

const JOURNAL_RUNS = 50;
const USUAL_CONFIG = /^pickled\.ya?ml$/;

async function readJournal(path: string, last = JOURNAL_RUNS): Promise<Found> {
  const { projectDir, config } = locateJournal(path.replace(/\.pickled(\/runs)?\/?$/, "") || ".");
  const found: Found = [];
  for (const header of await listRunHeaders(projectDir)) {
    if (found.length >= last) break;
    // The other side of `--base` read older docs, so it is no step in time.
    if (!isOfConfig(header, config) || header.base !== undefined) continue;
    const receipt = await readRunReceipt(projectDir, header);
    if (!receipt || receipt.summary.total === 0) continue;
    const isUsual = header.config === undefined || USUAL_CONFIG.test(header.config);
    const suite = isUsual ? undefined : `${receipt.product.name} (${header.config})`;
    found.push({ label: header.id, receipt: safeReceipt(receipt), suite });
  }
  return found;
}

async function readOne(path: string): Promise<Found[number]> {
  return { label: path, receipt: safeReceipt(await readReceipt({ path })) };
}

/** Other JSON is passed over. What starts like a receipt and does not open is named. */
async function readFolder(root: string, leftOut: Trend["leftOut"]): Promise<Found> {
  const skip = (path: string): boolean => /(^|\/)(node_modules|\.[^/]+)\/$/.test(path);
  const found: Found = [];
  for (const name of walkFiles({ root, skip }).filter((one) => one.endsWith(".json"))) {
    const path = join(root, name);
    if (!/"(receiptVersion|expandedCells)":/.test(await readFile(path, "utf8").catch(() => "")))
      continue;
    await readOne(path).then(
      (one) => found.push(one),
      (error) => leftOut.push({ label: path, reason: getMessage(error).replace(path, "It") }),
    );
  }
  return found;
}

/** A run that is both in a journal and in a file, or in two files, counts once. */
function dropRepeats(found: Found): Found {
  const byRun = new Map<string, Found[number]>();
  for (const one of found) {
    const { runId, kind, rescored, plan } = one.receipt;
    const key = JSON.stringify(runId && !rescored ? [runId, kind, plan.shard] : one.label);
    if (byRun.get(key)?.receipt.status !== "complete") byRun.set(key, one);
  }
  return [...byRun.values()];
}

export async function readTrend({ paths = [], last, output }: ReadTrendOptions): Promise<Trend> {
  checkWholeNumber("last", last);
  const leftOut: Trend["leftOut"] = [];
  const found = paths.length === 0 ? await readJournal(".", last) : [];
  for (const path of paths) {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
      found.push(...(await readJournal(path, last)), ...(await readFolder(path, leftOut)));
    else if (/\.ya?ml$/.test(path)) found.push(...(await readJournal(path, last)));
    else found.push(await readOne(path));
  }
  if (output !== undefined)
    await checkRunOutput(output, { inputs: found.map(({ label }) => label) });
  const trend = buildTrend({ receipts: dropRepeats(found), last });
  trend.leftOut.push(...leftOut);
  if (trend.runs.length > 0) return trend;
  const reasons = trend.leftOut.slice(0, 3).map(({ label, reason }) => `\n${label}: ${reason}`);
  const message =
    `No run with results is in ${paths.join(", ") || "this folder's journal"}. ` +
    'Run "pickled check" first, or name receipts, a folder of them, ' +
    `or a project.${reasons.join("")}`;
  throw new InputError({ code: "run-not-found", message });
}
