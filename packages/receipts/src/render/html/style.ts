export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f3; --card: #fff; --sunken: #f3f4f1; --line: #e1e4dd; --ink: #1b211c;
  --muted: #5d675f;
  --accent: #2f7d46; --yes: #17602f; --yes-bg: #d3efda; --partial: #734e00; --partial-bg: #fdecb8;
  --no: #a02323; --no-bg: #fbdcd9; --error: #49515c; --error-bg: #e5e7eb;
  --good: #2f8f4e; --warn: #d99a00; --bad: #d0453c;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111512; --card: #1a1f1b; --sunken: #131714; --line: #2e3630; --ink: #e7ece7;
    --muted: #9ba79d;
    --accent: #7fd498; --yes: #9fe5b3; --yes-bg: #1b4028; --partial: #f5d37a; --partial-bg: #473812;
    --no: #ffb1a9; --no-bg: #522220; --error: #c4cad3; --error-bg: #31363d;
    --good: #58c279; --warn: #e3b341; --bad: #f0766b;
  }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  margin: 0 auto; max-width: 1200px; padding: 28px 24px 40px; background: var(--page);
  color: var(--ink);
  font: 15px/1.45 system-ui, -apple-system, "Segoe UI", Inter, Roboto, "Helvetica Neue", Arial,
  sans-serif;
  font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
}
h1, h2, h3, p, ul, ol { margin: 0; }
h1 { font-size: 28px; line-height: 1.2; letter-spacing: -.02em; margin: 2px 0; }
h2 { font-size: 16px; margin-bottom: 8px; }
h3 { font-size: 14px; margin: 16px 0 6px; }
ul, ol { padding-left: 20px; }
code, pre { font: 12.5px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono",
  monospace; }
summary { cursor: pointer; color: var(--muted); font-size: 13px; padding: 4px 0; }
:focus-visible { outline: 2px solid var(--ink); outline-offset: 1px; }
header { margin-bottom: 20px; }
footer { margin-top: 16px; }
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
.brand { color: var(--accent); font-weight: 700; font-size: 12px; letter-spacing: .08em;
  text-transform: uppercase; }
.muted { color: var(--muted); font-size: 13px; }
.good { --tone: var(--good); } .bad { --tone: var(--bad); } .plain { --tone: var(--muted); }
span.good { color: var(--yes); } span.warn { color: var(--partial); } span.bad { color: var(--no); }
.bold { font-weight: 600; }
.yes, .good .pill { color: var(--yes); background: var(--yes-bg); }
.partial { color: var(--partial); background: var(--partial-bg); }
.no, .bad .pill { color: var(--no); background: var(--no-bg); }
.error { color: var(--error); background: var(--error-bg); }
.pill { border-radius: 99px; padding: 3px 12px; font-size: 13px; font-weight: 600; }

.card { background: var(--card); border: 1px solid var(--line); border-radius: 12px;
  padding: 16px 20px; min-width: 0; }
.card > p + p, .card > div + p { margin-top: 6px; }
aside.card { padding-block: 10px; }
.tiles { display: grid; grid-template-columns: 2fr 1.3fr 1fr; gap: 14px; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 440px), 1fr));
  gap: 14px; }
.pair:empty { display: none; }
.tile h2 { color: var(--muted); font-size: 13px; font-weight: 500; margin: 0; }
.figure { display: flex; flex-wrap: wrap; align-items: baseline; gap: 6px; color: var(--muted); }
.figure b { color: var(--ink); font-size: 36px; line-height: 1.25; letter-spacing: -.02em; }
.figure .pill { margin-left: auto; align-self: center; }
.meter { display: block; width: 100%; height: 16px; margin: 4px 0 6px; overflow: visible; }
.meter .track { fill: var(--line); } .meter .fill { fill: var(--tone); }
.tile.plain .fill { fill: var(--accent); }
.meter line { stroke: var(--ink); stroke-width: 2; }
.counts { display: grid; grid-template-columns: auto auto; gap: 4px 12px; list-style: none;
  padding: 6px 0 0; font-size: 13px; }
.dot { display: inline-block; width: 9px; height: 9px; border-radius: 50%; margin-right: 7px;
  background: var(--muted); }
.dot.yes { background: var(--good); } .dot.partial { background: var(--warn); }
.dot.no { background: var(--bad); }

.advice { font-weight: 500; font-size: 14px; }
.fixes, .lift { list-style: none; padding: 0; }
.fixes li { display: flex; gap: 16px; justify-content: space-between; align-items: baseline;
  padding: 9px 0; }
.fixes li + li { border-top: 1px solid var(--line); }
:is(.fixes, .findings) code { background: var(--sunken); border: 1px solid var(--line);
  border-radius: 5px; padding: 0 4px; }
.cause { font-weight: 600; margin-right: 4px; }
.fixes .muted { margin-top: 2px; }
.moves, #picked button { flex: none; font: inherit; font-size: 13px; font-weight: 600;
  color: inherit; background: none; border: 0; padding: 6px 0; }
.moves:enabled, #picked button { color: var(--accent); text-decoration: underline;
  cursor: pointer; }
#picked { margin-bottom: 8px; padding: 2px 12px; font-size: 13px; background: var(--sunken);
  border-radius: 8px; }
.legend { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 10px; margin: 6px 0; }
.legend .pill { padding: 1px 9px; font-size: 12px; }
.lift li { display: grid; grid-template-columns: minmax(0, 6fr) minmax(0, 6fr) 88px; gap: 0 14px;
  align-items: center; }
.lift svg { width: 100%; height: 56px; overflow: visible; }
.lift .axis svg { height: 26px; }
.lift text { fill: var(--muted); font-size: 11px; text-anchor: middle; }
.guide { stroke: var(--line); } .zero { stroke: var(--muted); }
.range { stroke: var(--tone); stroke-width: 4; stroke-linecap: round; opacity: .55; }
.lift circle { fill: var(--tone); stroke: var(--card); stroke-width: 2; }
.gain { text-align: right; white-space: nowrap; }

.bar { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: center;
  gap: 8px 16px; margin-bottom: 8px; }
.bar h2 { margin: 0; }
#filters { display: flex; flex-wrap: wrap; gap: 8px; max-width: 100%; }
input, select, #close {
  font: inherit; font-size: 13px; color: inherit; background: var(--card); height: 34px;
  padding: 0 10px;
  border: 1px solid var(--line); border-radius: 8px; max-width: 190px;
}
.scroll { overflow: auto; }
.tall { max-height: 85vh; }
table { border-collapse: separate; border-spacing: 0; width: 100%; font-size: 14px;
  overflow-wrap: break-word; }
th { font-weight: 400; text-align: left; }
thead th { font-size: 13px; font-weight: 600; vertical-align: bottom; }
table.plain :is(th, td) { padding: 6px 16px 6px 0; }
table.plain tbody :is(th, td) { border-top: 1px solid var(--line); }
#map :is(th, td) { padding: 3px; background: var(--card); }
#map :is(thead, tfoot) { position: sticky; top: 0; bottom: 0; z-index: 2; }
#map thead th { padding-bottom: 6px; }
#map thead th + th, #map td { text-align: center; width: 120px; min-width: 76px; }
#map tr > :first-child { position: sticky; left: 0; z-index: 1; min-width: 130px;
  padding: 3px 12px 3px 0; }
#map tbody span { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 6;
  overflow: hidden; }
#map tbody th { overflow-wrap: anywhere; line-height: 1.3; }
#map :is(small, code) { display: block; color: var(--muted); font-size: 11.5px; font-weight: 400; }
#map tfoot :is(th, td) { border-top: 1px solid var(--line); padding-block: 8px !important;
  font-weight: 600; }
#map button { width: 100%; height: 40px; border: 0; border-radius: 7px; font: inherit;
  font-weight: 600; cursor: pointer; }
#map button:hover:enabled { box-shadow: inset 0 0 0 2px currentColor; }
#map button:disabled { opacity: .25; cursor: default; }

dialog { width: min(820px, 100vw - 20px); max-width: none; max-height: 88vh; padding: 0;
  color: inherit; background: var(--card); border: 1px solid var(--line); border-radius: 14px; }
dialog::backdrop { background: rgb(0 0 0 / .5); }
dialog > div { padding: 18px 22px 22px; }
#cell-title { padding-top: 5px; white-space: pre-line; }
#close { position: sticky; top: 10px; float: right; margin-left: 12px; cursor: pointer; }
#cell-body { clear: both; padding-top: 4px; }
.commands { list-style: none; padding: 0; } :is(.commands, .how):not(:empty) { margin-top: 12px; }
.result { display: flex; flex-wrap: wrap; align-items: center; gap: 10px; }
.findings { font-size: 14px; } .findings:not(:empty) { margin-top: 12px; }
dialog h3 { border-top: 1px solid var(--line); padding-top: 12px; }
pre { margin: 2px 0 8px; padding: 12px; background: var(--sunken); border-radius: 8px;
  white-space: pre-wrap; }
mark { border-radius: 3px; color: inherit; background: none; }
.fact, .added { color: var(--yes); background: var(--yes-bg); }
.misstatement, .removed { color: var(--no); background: var(--no-bg); }
.fact { text-decoration: underline; } .misstatement { text-decoration: underline wavy; }
.passed-over { text-decoration: underline dotted; background: var(--error-bg); }
.hunk { color: var(--muted); } .added, .removed, .hunk { display: block; }

@media (max-width: 720px) {
  body { padding: 18px 12px 28px; }
  .card, dialog > div { padding: 14px; }
  header { margin-bottom: 12px; }
  header .muted { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2;
    overflow: hidden; }
  .tiles { display: contents; }
  .tile:first-child, #fixes { order: -1; }
  .lift li { grid-template-columns: minmax(0, 1fr) auto; }
  .lift svg { grid-area: 2 / 1 / 3 / 3; height: 26px; width: calc(100% - 28px);
    margin: 2px 14px 8px; }
  #filters > * { flex: 1 1 40%; max-width: none; min-width: 0; }
  .tall { max-height: none; }
  #map, #map :is(tbody, tfoot), #map tbody span { display: block; position: static; }
  #map thead, #map td:empty { display: none; }
  #map tr { display: flex; flex-wrap: wrap;
    align-items: end; padding: 8px 0; border-top: 1px solid var(--line); }
  #map tr > :first-child { flex: 0 0 100%; position: static; padding: 0 3px; }
  #map td { flex: 1 1 76px; width: auto; overflow-wrap: anywhere; }
  #map td::before { content: attr(data-name); display: block; color: var(--muted);
    font-size: 11.5px; font-weight: 400; }
  #map tfoot :is(th, td) { border: 0; padding-block: 2px !important; }
}
@media print {
  .tall { max-height: none; } #filters { display: none; }
}
`;
