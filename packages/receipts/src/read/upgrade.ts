export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return value !== null && typeof value === "object" && !Array.isArray(value);
}

const NULLABLE = new Set(["source", "exitCode"]);

/** JSON writers differ on whether an absent value is left out or `null`. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isFields(value)) return value;
  const entries = Object.entries(value).filter(
    ([field, item]) => item !== null || NULLABLE.has(field),
  );
  return Object.fromEntries(entries.map(([field, item]) => [field, withoutNulls(item)]));
}

/** Changes each object of a list. Anything else is left for the schema to refuse. */
function each(list: unknown, change: (item: Fields) => Fields): unknown {
  return Array.isArray(list) ? list.map((item) => (isFields(item) ? change(item) : item)) : list;
}

const firstText = (...values: unknown[]): string | undefined =>
  values.find((value) => typeof value === "string");
/** Tells a name from a source's text, which must never reach a CI-safe field. */
const firstName = (...values: unknown[]): string | undefined =>
  firstText(...values.filter((value) => typeof value === "string" && /^[^\n]{1,500}$/.test(value)));
const firstPlace = (...values: unknown[]): string | undefined =>
  firstName(...values.filter((value) => typeof value === "string" && /^\S*[./]\S*$/.test(value)));

/** The shape of an earlier `sources[]` was never promised, so only what is plainly a name or a text is taken. */
function upgradeSource(source: unknown, index: number): Fields {
  const { id, name, kind, type, location, sha256, bytes, error, documents, ...rest } = isFields(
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
    statements.filter(isFields).map((statement) => [statement.id, statement]),
  );
}

function upgradeTasks(tasks: unknown, upgradeCell: (cell: Fields) => Fields): unknown {
  return each(tasks, (task) => ({
    ...task,
    cells: each(task.cells, (cell) => ({ source: null, ...upgradeCell(cell) })),
  }));
}

function upgradeBuildCell(cell: Fields): Fields {
  return {
    ...cell,
    attempts: each(cell.attempts ?? [], (attempt) => ({
      changedFiles: [],
      commands: [],
      ...attempt,
    })),
  };
}

/** A receipt from before `receiptVersion`, in today's shape. Its own fields keep their names and values. */
export function upgradeReceipt(original: Fields): Fields {
  const old = withoutNulls(original) as Fields;
  const { product, plan, sources = [] } = old;
  const tasks = [old.questions, old.builds].flat().filter(isFields);
  const hasCells = tasks.some(({ cells }) => Array.isArray(cells) && cells.length > 0);
  const isPlan = isFields(plan) && plan.cells !== undefined && !hasCells;
  const listed = isFields(sources)
    ? Object.entries(sources).map(([id, source]) => ({ id, ...(isFields(source) && source) }))
    : sources;
  return {
    receiptVersion: 1,
    status: isPlan ? "planned" : "complete",
    ...old,
    product: typeof product === "string" ? { name: product, description: "" } : product,
    plan: isFields(plan)
      ? { ...plan, cells: each(plan.cells, (cell) => ({ trials: 1, ...cell })) }
      : plan,
    sources: Array.isArray(listed) ? listed.map(upgradeSource) : listed,
    facts: upgradeStatements(old.facts),
    misstatements: upgradeStatements(old.misstatements),
    questions: upgradeTasks(old.questions, (cell) => ({ trials: [], ...cell })),
    builds: upgradeTasks(old.builds, upgradeBuildCell),
  };
}
