import { createHash } from "node:crypto";
import { cellsOf } from "../../cells.ts";
import { changeSections } from "../../report/changes.ts";
import { gridSections, reliabilitySections, usageTable } from "../../report/figures.ts";
import { notesOf } from "../../report/overall.ts";
import { planHeadline, planSections } from "../../report/plan.ts";
import { sharedErrorsOf } from "../../report/shared-errors.ts";
import type { Receipt } from "../../types.ts";
import { detailsJson } from "./details.ts";
import { heatMapCard } from "./heat-map.ts";
import { blockHtml, type Content, card, html, Markup, sectionsCard } from "./markup.ts";
import { fixesCard, liftCard, tiles } from "./overview.ts";
import { SCRIPT } from "./script.ts";
import { STYLE } from "./style.ts";

const allowed = (source: string): string =>
  `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** Nothing loads, and only the page's own style and script apply. */
const POLICY = `default-src 'none'; style-src ${allowed(STYLE)}; script-src ${allowed(SCRIPT)}; img-src data:; base-uri 'none'; form-action 'none'`;

function setupCard({ agents = [], sources }: Receipt): Content {
  const list = [
    ...agents.map(({ id, provider, model, version }) => {
      return `Agent ${id}: ${[provider, model, version && `(${version})`].filter(Boolean).join(" ")}`;
    }),
    ...sources.map(({ id, location, sha256 }) => {
      return `Source ${id}: ${[location, sha256 && `(SHA-256 ${sha256.slice(0, 12)})`].filter(Boolean).join(" ")}`;
    }),
  ];
  return list.length > 0 && card("Agents and sources", blockHtml({ list }));
}

function results(receipt: Receipt, verbose: boolean): Content {
  const usage = usageTable(receipt);
  const notes = notesOf(receipt, verbose).map((note) => html`<p>${note}</p>`);
  return [
    tiles(receipt),
    notes.length > 0 && html`<aside class="card muted">${notes}</aside>`,
    sectionsCard(sharedErrorsOf(cellsOf(receipt)).sections),
    sectionsCard(changeSections(receipt)),
    html`<div class="pair">${fixesCard(receipt)}${liftCard(receipt)}</div>`,
    heatMapCard(receipt),
    html`<div class="pair">${[
      sectionsCard(gridSections(receipt)),
      usage && card("Usage", blockHtml(usage)),
      sectionsCard(reliabilitySections(receipt)),
      setupCard(receipt),
    ]}</div>`,
  ];
}

function interactiveParts(receipt: Receipt, verbose: boolean): Markup {
  return html`<dialog id="cell" aria-labelledby="cell-title"><div>
<div class="bar"><h2 id="cell-title"></h2><button id="close">Close</button></div><div id="cell-body"></div></div></dialog>
<script type="application/json" id="details">${new Markup(detailsJson(receipt, verbose))}</script>
<script type="module">${new Markup(SCRIPT)}</script>`;
}

/** One file that needs nothing else. All but the filters and a cell's details also work without scripts. */
export function renderHtml(receipt: Receipt, { verbose }: { verbose: boolean }): string {
  const { product, kind, runId, startedAt, pickledVersion } = receipt;
  const isPlan = receipt.status === "planned";
  const body = isPlan
    ? sectionsCard([{ title: planHeadline(receipt), blocks: [] }, ...planSections(receipt)])
    : results(receipt, verbose);
  const about = [
    pickledVersion && `Pickled ${pickledVersion}`,
    runId && `run ${runId}`,
    startedAt?.replace(/T(\d\d:\d\d).*Z$/, " $1 UTC"),
    verbose ? "verbose: it may hold answers and output" : "CI-safe: it holds no answers or output",
  ];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${product.name} · Pickled ${kind}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header><p class="brand">Pickled · ${kind}</p><h1>${product.name}</h1><p class="muted">${product.description}</p></header>
<main>${body}</main>
<footer class="muted">${about.filter(Boolean).join(" · ")}</footer>
${!isPlan && cellsOf(receipt).length > 0 && interactiveParts(receipt, verbose)}
</body>
</html>
`.text;
}
