import { createHash } from "node:crypto";
import { cellsOf } from "../../cells.ts";
import { usageTable } from "../../report/figures.ts";
import { planHeadline, planSections } from "../../report/plan.ts";
import { listSectionIds, type Part, SECTIONS, type SectionId } from "../../report/sections.ts";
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

/** The sections that the page draws in its own way. Any other becomes a plain card. */
const DRAWN: Partial<Record<SectionId, (receipt: Receipt) => Content>> = {
  gate: tiles,
  fixes: fixesCard,
  lift: liftCard,
  usage(receipt) {
    const table = usageTable(receipt);
    return table && card("Usage", blockHtml(table));
  },
};

function results(receipt: Receipt, verbose: boolean): Content {
  const draw = (...parts: Part[]): Content =>
    listSectionIds(...parts).map((id) =>
      DRAWN[id] ? DRAWN[id](receipt) : sectionsCard(SECTIONS[id].describe({ receipt, verbose })),
    );
  return [
    draw("overall", "notes", "errors", "changes", "fixes"),
    heatMapCard(receipt),
    html`<div class="pair">${draw("figures", "setup")}</div>`,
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
