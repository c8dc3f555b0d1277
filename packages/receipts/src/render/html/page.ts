import { getCells } from "../../cells.ts";
import { usageTable } from "../../report/figures.ts";
import { planHeadline, planSections } from "../../report/plan.ts";
import { listSectionIds, type Part, SECTIONS, type SectionId } from "../../report/sections.ts";
import { formatTime } from "../../report/words.ts";
import type { Receipt } from "../../types.ts";
import { detailsJson } from "./details.ts";
import { renderDocument } from "./document.ts";
import { heatMapCard } from "./heat-map.ts";
import { blockHtml, type Content, card, html, Markup, sectionsCard } from "./markup.ts";
import { fixesCard, liftCard, tiles } from "./overview.ts";
import { SCRIPT } from "./script.ts";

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
    draw("overall", "errors", "fixes", "changes", "notes"),
    heatMapCard(receipt),
    html`<div class="pair">${draw("figures", "setup")}</div>`,
  ];
}

function drawDialog(receipt: Receipt, verbose: boolean): Markup {
  return html`<dialog id="cell" aria-labelledby="cell-title"><div>
<button id="close">Close</button><h2 id="cell-title"></h2><div id="cell-body"></div></div></dialog>
<script type="application/json" id="details">${new Markup(detailsJson(receipt, verbose))}</script>`;
}

/** All but the filters and a cell's details also work without scripts. */
export function renderHtml(receipt: Receipt, { verbose }: { verbose: boolean }): string {
  const { product, kind, runId, startedAt, pickledVersion } = receipt;
  const hasCells = getCells(receipt).length > 0;
  const main =
    receipt.status === "planned"
      ? sectionsCard([{ title: planHeadline(receipt), blocks: [] }, ...planSections(receipt)])
      : results(receipt, verbose);
  const about = [
    pickledVersion && `Pickled ${pickledVersion}`,
    runId && `run ${runId}`,
    startedAt && formatTime(startedAt),
    verbose ? "verbose: it may hold answers and output" : "CI-safe: it holds no answers or output",
  ];
  return renderDocument({
    ...product,
    kind,
    main: [main, hasCells && drawDialog(receipt, verbose)],
    footer: about.filter(Boolean).join(" · "),
    script: hasCells ? SCRIPT : undefined,
  });
}
