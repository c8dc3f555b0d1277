import { rankFixes } from "@pickled/scoring/internal";
import { groupDigits, quantify } from "@pickled/system/internal";
import { getCells } from "../../cells.ts";
import { listDiagnoses } from "../../figures.ts";
import { gateOf, measuredCells } from "../../gate.ts";
import { liftInterval, liftReading } from "../../report/figures.ts";
import { explainFixes, FIX_LIMIT } from "../../report/fixes.ts";
import { describeOverall } from "../../report/overall.ts";
import { formatCost, formatDuration, formatTokens, signed } from "../../report/words.ts";
import type { Fix, Lift, Receipt } from "../../types.ts";
import { type Content, card, html, type Markup, markCode } from "./markup.ts";

function scoreTile(receipt: Receipt): Markup {
  const { summary, plan } = receipt;
  const { verdict, advice, tone } = describeOverall(receipt);
  const threshold = plan.shard ? undefined : receipt.threshold;
  const isMeasured = measuredCells(receipt) > 0;
  const marker =
    threshold !== undefined && html`<line x1="${threshold}%" x2="${threshold}%" y1="0" y2="16"/>`;
  const gate = gateOf(receipt);
  return html`<section class="card tile ${tone}"><h2>Score</h2>
<p class="figure"><b>${isMeasured ? summary.score : "–"}</b><span>/ 100</span>
${verdict !== undefined && html`<span class="pill">${verdict}</span>`}</p>
<svg class="meter" aria-hidden="true"><rect class="track" y="4" width="100%" height="8" rx="4"/>
<rect class="fill" y="4" width="${summary.score}%" height="8" rx="4"/>${marker}</svg>
<p class="muted">${gate.outcome !== "not-measured" && `${gate.reason} `}${advice}</p></section>`;
}

function cellsTile({ kind, summary }: Receipt): Markup {
  const names =
    kind === "builds"
      ? ["built", "partially built", "did not build"]
      : ["well grounded", "partial", "ungrounded"];
  const counts = [
    { level: "yes", name: names[0], count: summary.yes },
    { level: "partial", name: names[1], count: summary.partial },
    { level: "no", name: names[2], count: summary.no },
    { level: "error", name: "errored", count: summary.errors },
  ];
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  const items = counts.map(
    ({ level, name, count }) =>
      html`<li><i class="dot ${level}"></i><b>${groupDigits(count)}</b> ${name}</li>`,
  );
  return html`<section class="card tile"><h2>Cells</h2><p
class="figure"><b>${groupDigits(total)}</b></p>
<ul class="counts">${items}</ul></section>`;
}

function costTile({ usage = {}, durationMs }: Receipt): Markup {
  return html`<section class="card tile"><h2>Cost</h2><p
class="figure"><b>${formatCost(usage.costUsd)}</b></p>
<p class="muted">Tokens: ${formatTokens(usage.tokens)}</p>
${
  durationMs !== undefined &&
  html`<p
class="muted">Time: ${formatDuration(durationMs)}</p>`
}</section>`;
}

export function tiles(receipt: Receipt): Markup {
  return html`<div class="tiles">${[scoreTile, cellsTile, costTile].map((tile) => tile(receipt))}</div>`;
}

/** Finds the cells that a fix would move, by their places in the heat map. */
function indexFixedCells(receipt: Receipt): (fix: Fix) => number[] {
  const toKey = ({ id, cause, source, file, line }: Omit<Fix, "cells">): string =>
    JSON.stringify([id, cause, source, file, line]);
  const diagnosed = getCells(receipt).map((cell, index) => ({
    index,
    source: cell.source,
    diagnosis: listDiagnoses(cell),
  }));
  const cellsByFix = new Map(rankFixes(diagnosed).map((fix) => [toKey(fix), fix.cells]));
  return (fix) => {
    const cells =
      cellsByFix.get(toKey(fix)) ??
      diagnosed.filter(({ diagnosis }) => diagnosis.some(({ id }) => id === fix.id));
    return cells.map(({ index }) => index);
  };
}

export function fixesCard(receipt: Receipt): Content {
  const fixes = explainFixes(receipt);
  if (fixes.length === 0) return undefined;
  const findCells = indexFixedCells(receipt);
  const item = (fix: Fix): Markup =>
    html`<li><div><p class="advice">${markCode(fix.advice)}</p>
<p class="muted"><span class="cause">${fix.cause}</span> ${markCode(fix.statement)}</p></div>
<button class="moves"
value="${findCells(fix).join(" ")}" disabled>${quantify(fix.cells, "cell")}</button></li>`;
  const rest = fixes.slice(FIX_LIMIT);
  const more = html`<details><summary>${rest.length} more</summary><ol
class="fixes">${rest.map(item)}</ol></details>`;
  return html`<section class="card" id="fixes"><h2>What to fix</h2>
<ol class="fixes">${fixes.slice(0, FIX_LIMIT).map(item)}</ol>${rest.length > 0 && more}</section>`;
}

/** The axis runs from -100 to +100 points. */
const along = (points: number): string =>
  `${(50 + Math.max(-100, Math.min(100, points)) / 2).toFixed(1)}%`;

function liftRow(one: Lift): Markup {
  const tone = one.cannotTell ? "plain" : one.lift > 0 ? "good" : "bad";
  const guides = [-100, -50, 0, 50, 100].map(
    (at) =>
      html`<line class="${at === 0 ? "zero" : "guide"}" x1="${along(at)}" x2="${along(at)}"
y1="0" y2="100%"/>`,
  );
  return html`<li class="${tone}"><div><p class="advice">${one.context}</p>
<p class="muted">${Math.round(one.memoryScore)} → ${Math.round(one.score)} on ${quantify(one.tasks, "task")}<br>${liftReading(one)}</p></div>
<svg aria-hidden="true">${guides}<line class="range" x1="${along(one.low)}"
x2="${along(one.high)}" y1="50%" y2="50%"/>
<circle cx="${along(one.lift)}" cy="50%" r="6"/></svg>
<div class="gain"><b>${signed(one.lift)}</b><p class="muted">${liftInterval(one)}</p></div></li>`;
}

export function liftCard({ lift = [], versus = "memory" }: Receipt): Content {
  if (lift.length === 0) return undefined;
  const ticks = [-100, 0, 100].map(
    (at) => html`<text x="${along(at)}" y="14">${signed(at)}</text>`,
  );
  return card(
    `Lift over ${versus}`,
    html`<ul class="lift">${lift.map(liftRow)}
<li class="axis" aria-hidden="true"><div></div><svg>${ticks}</svg></li></ul>
<p class="muted">Points gained on the same tasks, with a 95% interval.</p>`,
  );
}
