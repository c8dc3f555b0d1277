import {
  type Cell,
  getCells,
  getScore,
  getTasks,
  getText,
  groupBy,
  type Task,
} from "../../cells.ts";
import { listDiagnoses } from "../../figures.ts";
import { coordLabel, resultLabel } from "../../report/words.ts";
import type { CellOutline, Receipt } from "../../types.ts";
import { type Content, html, type Markup } from "./markup.ts";

type Column = CellOutline["coord"];
type Level = "yes" | "partial" | "no" | "error";

const GLYPHS: Record<Level, string> = { yes: "✓", partial: "◐", no: "✗", error: "!" };
const LEVEL_NAMES = { yes: "passed", partial: "partial", no: "failed", error: "not measured" };

export function getLevel(cell: Cell): Level {
  return cell.error === undefined ? (cell.verdict.toLowerCase() as Level) : "error";
}

export function listCauses(cell: Cell): string[] {
  return [...new Set(listDiagnoses(cell).map(({ cause }) => cause))];
}

const toKey = ({ agent, context }: Column): string => JSON.stringify([agent, context]);

function select(name: string, label: string, options: [value: string, text: string][]): Content {
  if (options.length === 0) return undefined;
  const items = options.map(([value, text]) => html`<option value="${value}">${text}</option>`);
  return html`<select name="${name}"
aria-label="${label}"><option value="">Any ${label.toLowerCase()}</option>${items}</select>`;
}

function filters(columns: Column[], cells: Cell[]): Markup {
  const choices = (names: string[], atLeast: number): [string, string][] => {
    const distinct = [...new Set(names)];
    return distinct.length < atLeast ? [] : distinct.map((name) => [name, name]);
  };
  const agents = columns.map(({ agent }) => agent);
  const contexts = columns.map(({ context }) => context);
  return html`<div id="filters" role="search" hidden>
<input name="text" type="search" placeholder="Task, fact or file"
aria-label="Filter by task, fact or file">
${select("result", "Result", [
  ["partial no error", "Not passing"],
  ["yes", "Passing"],
  ["error", "Errored"],
])}${select("agent", "Agent", choices(agents, 2))}${select("context", "Context", choices(contexts, 2))}
${select("cause", "Cause", choices(cells.flatMap(listCauses), 1))}</div>`;
}

function taskRow(task: Task, columns: string[], indexes: Map<Cell, number>): Markup {
  const byColumn = new Map(task.cells.map((cell) => [toKey(cell.coord), cell]));
  const boxes = columns.map((column) => {
    const cell = byColumn.get(column);
    if (!cell) return html`<td></td>`;
    const level = getLevel(cell);
    const text = level === "error" ? "error" : getScore(cell);
    const label = `${task.id}, ${coordLabel(cell.coord)}: ${resultLabel(cell).slice(2)}`;
    return html`<td data-name="${columns.length > 1 ? coordLabel(cell.coord) : ""}"><button
class="${level}" value="${indexes.get(cell)}" tabindex="-1"
aria-label="${label}">${GLYPHS[level]} ${text}</button></td>`;
  });
  return html`<tr><th scope="row"><span>${getText(task)}</span> <code>${task.id}</code></th>${boxes}</tr>\n`;
}

/** Tasks × agents and contexts. A button's value is its cell's place in `getCells`. */
export function heatMapCard(receipt: Receipt): Content {
  const cells = getCells(receipt);
  if (cells.length === 0) return undefined;
  const distinct = new Map(cells.map(({ coord }) => [toKey(coord), coord]));
  const columns = [...groupBy(distinct.values(), ({ agent }) => agent).values()].flat();
  const keys = columns.map(toKey);
  const indexes = new Map(cells.map((cell, index) => [cell, index]));
  const scores = new Map(receipt.scores?.map((pair) => [toKey(pair), pair.score]));
  const head = columns.map(
    ({ agent, context }) =>
      html`<th scope="col" data-agent="${agent}"
data-context="${context}"><small>${agent}</small> ${context}</th>`,
  );
  const legend = Object.entries(LEVEL_NAMES).map(
    ([level, name]) => html`<span class="pill ${level}">${GLYPHS[level as Level]} ${name}</span>`,
  );
  const totals = columns.map(
    (one) => html`<td data-name="${coordLabel(one)}">${scores.get(toKey(one)) ?? "–"}</td>`,
  );
  const rows = getTasks(receipt)
    .filter((task) => task.cells.length > 0)
    .map((task) => taskRow(task, keys, indexes));
  return html`<section class="card"
id="results"><div class="bar"><h2>Results</h2>${filters(columns, cells)}</div>
<p id="picked" hidden><span></span> <button>Show all</button></p>
<div class="scroll tall"><table id="map"><thead><tr><th scope="col">Task</th>${head}</tr></thead>
<tbody>${rows}</tbody>
<tfoot><tr><th scope="row">Score over all tasks</th>${totals}</tr></tfoot>
</table></div><p class="muted"><span id="shown" role="status"></span>
Open a cell to see why. Arrow keys move between cells.</p>
<p class="muted legend">${legend}The number is the cell's score.</p></section>`;
}
