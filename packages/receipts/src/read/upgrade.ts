import { listMatchEntries } from "@pickled/scoring/internal";
import { canonicalJson, isRecord } from "@pickled/system/internal";
import { type Cell, getText, isQuestionCell, ownEntry, type Task } from "../cells.ts";
import { deriveFigures } from "../figures.ts";
import type { QuestionCell, Receipt, Trial } from "../types.ts";

type Fields = Record<string, unknown>;

const NULLABLE = new Set(["source", "exitCode"]);

/** JSON writers differ on whether an absent value is left out or `null`. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).filter(
    ([field, item]) => item !== null || NULLABLE.has(field),
  );
  return Object.fromEntries(entries.map(([field, item]) => [field, withoutNulls(item)]));
}

/** Changes each object of a list. Anything else is left for the schema to refuse. */
function each(list: unknown, change: (item: Fields) => Fields): unknown {
  return Array.isArray(list) ? list.map((item) => (isRecord(item) ? change(item) : item)) : list;
}

const firstText = (...values: unknown[]): string | undefined =>
  values.find((value) => typeof value === "string");
/** Tells a name from a source's text, which must never reach a CI-safe field. */
const firstName = (...values: unknown[]): string | undefined =>
  firstText(...values.filter((value) => typeof value === "string" && /^[^\n]{1,500}$/.test(value)));
const firstPlace = (...values: unknown[]): string | undefined =>
  firstName(...values.filter((value) => typeof value === "string" && /^\S*[./]\S*$/.test(value)));

/** The shape of `sources[]` was never promised, so only plain names and texts are taken. */
function upgradeSource(source: unknown, index: number): Fields {
  const { id, name, kind, type, location, sha256, bytes, error, documents, ...rest } = isRecord(
    source,
  )
    ? source
    : ({ id: source } as Fields);
  const ownId = firstName(id, name) ?? `source-${index + 1}`;
  const place = firstName(location, rest.path, rest.url, rest.codebase) ?? firstPlace(rest.source);
  const text = firstText(rest.content, rest.text);
  return {
    ...rest,
    name,
    type,
    id: ownId,
    kind: firstName(kind, type),
    location: place,
    sha256: firstName(sha256),
    bytes: Number.isInteger(bytes) ? bytes : undefined,
    error: firstName(error),
    documents: text ? [{ file: place ?? ownId, text }] : documents,
  };
}

function upgradeStatements(statements: unknown): unknown {
  if (!Array.isArray(statements)) return statements ?? {};
  return Object.fromEntries(
    statements.filter(isRecord).map((statement) => [statement.id, statement]),
  );
}

function upgradeTasks(tasks: unknown, upgradeCell: (cell: Fields) => Fields): unknown {
  return each(tasks, (task) => ({
    ...task,
    cells: each(task.cells, (cell) => ({ source: null, reason: "", ...upgradeCell(cell) })),
  }));
}

function upgradeQuestionCell(cell: Fields): Fields {
  const fill = (trial: Fields): Fields =>
    trial.status === "scored" ? { toolsUsed: [], ...trial } : trial;
  return { ...cell, trials: each(cell.trials ?? [], fill) };
}

function upgradeBuildCell(cell: Fields): Fields {
  const attempts = each(cell.attempts ?? [], ({ commands = [], ...attempt }) => ({
    changedFiles: [],
    ...attempt,
    commands: each(commands, (command) => ({ exitCode: null, timedOut: false, ...command })),
  }));
  return { verifierProof: "not_declared", ...cell, attempts };
}

/** A receipt from before `receiptVersion`, in today's shape. Its own fields stay as they are. */
export function upgradeReceipt(original: Fields): Fields {
  const old = withoutNulls(original) as Fields;
  const { product, plan, sources = [] } = old;
  const tasks = [old.questions, old.builds].flat().filter(isRecord);
  const hasCells = tasks.some(({ cells }) => Array.isArray(cells) && cells.length > 0);
  const isPlan = isRecord(plan) && plan.cells !== undefined && !hasCells;
  const listed = isRecord(sources)
    ? Object.entries(sources).map(([id, source]) => ({ id, ...(isRecord(source) && source) }))
    : sources;
  return {
    receiptVersion: 1,
    status: isPlan ? "planned" : "complete",
    ...old,
    product: { description: "", ...(isRecord(product) ? product : { name: product }) },
    plan: isRecord(plan)
      ? { ...plan, cells: each(plan.cells, (cell) => ({ trials: 1, ...cell })) }
      : plan,
    sources: Array.isArray(listed) ? listed.map(upgradeSource) : listed,
    facts: upgradeStatements(old.facts),
    misstatements: upgradeStatements(old.misstatements),
    questions: upgradeTasks(old.questions, upgradeQuestionCell),
    builds: upgradeTasks(old.builds, upgradeBuildCell),
  };
}

/** Such receipts kept only the names of the tools, so the provenance that was found stands. */
function addToolCalls(trial: Trial, { mode }: QuestionCell): Trial {
  if (trial.status === "error" || trial.response === undefined || trial.toolCalls) return trial;
  if (mode !== "web" && mode !== "mcp") return trial;
  const status = trial.provenanceOk ? "ok" : "failed";
  const call = { kind: mode, status, resultIsPartial: true } as const;
  return { ...trial, toolCalls: trial.toolsUsed.map((name) => ({ name, ...call })) };
}

/** Adds what a receipt from before `receiptVersion` lacks, even if it was saved again. */
export function completeReceipt(receipt: Receipt): Receipt {
  if (receipt.pickledVersion !== undefined) return receipt;
  const questions = receipt.questions?.map((question) => ({
    ...question,
    cells: question.cells.map((cell) => ({
      ...cell,
      trials: cell.trials.map((trial) => addToolCalls(trial, cell)),
    })),
  }));
  return { ...deriveFigures(receipt), ...receipt, ...(questions && { questions }) };
}

export type TaskSide = { receipt: Receipt; task: Task };

/** What a task's own fields or, failing those, its trials show of its contract. */
function inferContract(task: Task): { facts?: string[]; rejects: string[]; commands?: string[] } {
  const cells: Cell[] = task.cells;
  const trials = cells
    .flatMap((cell) => (isQuestionCell(cell) ? cell.trials : []))
    .filter((trial) => trial.status === "scored");
  const attempts = cells.flatMap((cell) => (isQuestionCell(cell) ? [] : cell.attempts));
  const shown = trials.flatMap(({ factsCovered, factsMissed }) => [
    ...factsCovered,
    ...factsMissed,
  ]);
  const facts = ("expects" in task && task.expects) || (trials.length > 0 ? shown : undefined);
  // A passed attempt ran every command.
  const commands = attempts.find(({ status }) => status === "passed")?.commands;
  return {
    facts: facts && [...new Set(facts)].sort(),
    rejects:
      ("rejects" in task && task.rejects) ||
      trials.flatMap(({ misstatementsHit }) => misstatementsHit),
    commands: commands?.map(({ group, run }) => `${group} ${run}`).sort(),
  };
}

/** Such a receipt has no contract hashes, so all that both sides show of a contract is compared. */
export function compareUnhashed(before: TaskSide, after: TaskSide): boolean {
  if (getText(before.task) !== getText(after.task)) return true;
  const [was, is] = [inferContract(before.task), inferContract(after.task)];
  const differ = (left: unknown, right: unknown): boolean =>
    left !== undefined && right !== undefined && canonicalJson(left) !== canonicalJson(right);
  const redefined = (kind: "facts" | "misstatements", ids: string[]): boolean =>
    ids.some((id) => {
      const [old = {}, now = {}] = [before, after].map(
        (side) => ownEntry(side.receipt[kind], id)?.match,
      );
      const oldMatcher = old.matcher ?? before.receipt.matcher ?? "substring";
      const isOwnMatcherNew =
        (old.matcher ?? now.matcher) !== undefined &&
        oldMatcher !== (now.matcher ?? after.receipt.matcher);
      return isOwnMatcherNew || differ(listMatchEntries(old), listMatchEntries(now));
    });
  const listRejects = ({ task }: TaskSide): unknown =>
    "rejects" in task ? task.rejects?.toSorted() : undefined;
  return (
    differ(was.facts, is.facts) ||
    differ(listRejects(before), listRejects(after)) ||
    differ(was.commands, is.commands) ||
    redefined("facts", was.facts ?? is.facts ?? []) ||
    redefined("misstatements", [...new Set([...was.rejects, ...is.rejects])])
  );
}
