import { listSpans } from "@pickled/system/internal";
import { renderDocument } from "../render/html/document.ts";
import {
  blockHtml,
  type Content,
  card,
  html,
  lineHtml,
  type Markup,
  sectionsCard,
} from "../render/html/markup.ts";
import { formatCost } from "../report/words.ts";
import {
  describeFlips,
  describeMove,
  describeRuns,
  describeTrendNotes,
  listPointNotes,
  nameSeries,
  summarizeTrend,
  tabulateSeries,
} from "./describe-trend.ts";
import type { Trend, TrendPoint, TrendSeries } from "./types.ts";

const STYLE = `
.chart { display: block; width: calc(100% - 58px); height: 120px; margin: 26px 0 12px 58px;
  overflow: visible; }
.chart.cost { height: 44px; margin: 20px 0 26px 58px; }
.chart text { fill: var(--muted); font-size: 11px; text-anchor: middle; }
.chart .tick { text-anchor: end; dominant-baseline: middle; }
.chart .step { stroke: var(--accent); stroke-width: 2; }
.chart .step.apart { stroke: var(--muted); stroke-dasharray: 3 4; }
.chart circle { fill: var(--accent); stroke: var(--accent); stroke-width: 2; }
.chart circle.apart { fill: var(--card); stroke: var(--muted); }
.chart .changed { stroke: var(--warn); }
.chart text.changed, .chart text.failed { stroke: none; fill: var(--warn); font-size: 13px; }
.chart text.failed { fill: var(--bad); font-weight: 700; }
.chart rect { fill: var(--muted); opacity: .55; }
.figure > span + span { margin-left: auto; }
.key { display: flex; flex-wrap: wrap; gap: 4px 20px; }
`;

const MAX_LABELS = 10;
const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

/** Runs stand at even steps, and every chart of a page shares them. */
const placeRun = ({ runs }: Trend, run: number): string => percent((run + 0.5) / runs.length);

function drawGuide(share: number, label: string | number): Markup {
  const y = percent(1 - share);
  return html`<line class="guide" x1="0" x2="100%" y1="${y}" y2="${y}"/><text class="tick" x="-6"
y="${y}">${label}</text>`;
}

function describePoint(point: TrendPoint): string {
  const notes = listPointNotes(point)
    .flatMap(listSpans)
    .map(({ text }) => text);
  return [`Run ${point.run + 1}: ${point.score ?? "error"}`, ...notes].join("\n");
}

function drawScores(trend: Trend, { points }: TrendSeries): Markup {
  const x = ({ run }: TrendPoint): string => placeRun(trend, run);
  const y = ({ score = 0 }: TrendPoint): string => percent(1 - score / 100);
  const classify = (point: TrendPoint): string => (point.notComparable.length > 0 ? "apart" : "");
  const steps = points.map((point) => {
    const from = points.find(({ run }) => run === point.since);
    return (
      from &&
      html`<line class="step ${classify(point)}" x1="${x(from)}" y1="${y(from)}"
x2="${x(point)}" y2="${y(point)}"/>`
    );
  });
  const changes = points
    .filter((point) => point.changes.length > 0)
    .map(
      (
        point,
      ) => html`<g><title>${describePoint(point)}</title><line class="changed" x1="${x(point)}"
x2="${x(point)}" y1="-8" y2="100%"/>
<text class="changed" x="${x(point)}" y="-8">▼</text></g>`,
    );
  const dots = points.map((point) => {
    const title = html`<title>${describePoint(point)}</title>`;
    return point.score === undefined
      ? html`<text class="failed" x="${x(point)}" y="96%">!${title}</text>`
      : html`<circle class="${classify(point)}" cx="${x(point)}" cy="${y(point)}"
r="3.5">${title}</circle>`;
  });
  const label = `Scores: ${points.map(({ score }) => score ?? "error").join(", ")}`;
  const guides = [0, 50, 100].map((score) => drawGuide(score / 100, score));
  return html`<svg class="chart" role="img"
aria-label="${label}">${[guides, changes, steps, dots]}</svg>`;
}

function drawCosts(trend: Trend, { points }: TrendSeries): Markup {
  const count = trend.runs.length;
  const most = Math.max(0, ...points.map(({ costUsd = 0 }) => costUsd));
  const width = Math.min(0.6 / count, 0.05);
  const bars = points.map(({ run, costUsd }) => {
    if (!costUsd) return undefined;
    const [left, height] = [(run + 0.5) / count - width / 2, costUsd / most];
    return html`<rect x="${percent(left)}" y="${percent(1 - height)}" width="${percent(width)}"
height="${percent(height)}"><title>Run ${run + 1}: ${formatCost(costUsd)}</title></rect>`;
  });
  const labels = trend.runs.map(
    (_, run) =>
      run % Math.ceil(count / MAX_LABELS) === 0 &&
      html`<text x="${placeRun(trend, run)}" y="100%" dy="16">${run + 1}</text>`,
  );
  const costs = points.map(({ costUsd }) => formatCost(costUsd));
  const scale =
    most > 0
      ? drawGuide(1, formatCost(most).replace("under ", "<"))
      : html`<text x="50%" y="60%">${[...new Set(costs)].join(" or ")}</text>`;
  return html`<svg class="chart cost" role="img"
aria-label="Costs: ${costs.join(", ")}">${[drawGuide(0, "cost"), scale, bars, labels]}</svg>`;
}

function drawSeries(trend: Trend, series: TrendSeries): Content {
  const latest = series.points.findLast(({ score }) => score !== undefined);
  const notes = series.points.flatMap((point) => {
    const own = listPointNotes({ ...point, reused: 0 });
    return own.map((note) => [`Run ${point.run + 1}:`, note].flat());
  });
  return card(nameSeries(trend, series), [
    html`<p class="figure"><b>${latest?.score ?? "–"}</b><span>/ 100</span> ${latest && lineHtml(describeMove(latest))}</p>`,
    drawScores(trend, series),
    drawCosts(trend, series),
    html`<div class="muted">${blockHtml({ list: notes.slice(-4) })}</div>`,
    html`<details><summary>Every run</summary>${blockHtml(tabulateSeries(series))}</details>`,
  ]);
}

/** One file with no script: a score chart and a cost chart for each agent and context. */
export function renderTrendPage(trend: Trend): string {
  const key = html`<p class="muted key"><span><span
class="warn">▼</span> a model, source or contract changed</span>
<span>╌○ not comparable with the run before</span><span><span
class="bad">!</span> every cell errored</span></p>`;
  return renderDocument({
    kind: "trend",
    name: [...new Set(trend.runs.map(({ suite }) => suite))].join(", "),
    description: summarizeTrend(trend),
    style: STYLE,
    main: [
      sectionsCard(describeTrendNotes(trend)),
      key,
      html`<div class="pair">${trend.series.map((series) => drawSeries(trend, series))}</div>`,
      sectionsCard(describeFlips(trend)),
      sectionsCard([describeRuns(trend)]),
    ],
    footer: "CI-safe: it holds no answers or output",
  });
}
