import { createHash } from "node:crypto";
import { type Content, html, Markup } from "./markup.ts";
import { STYLE } from "./style.ts";

interface DocumentOptions {
  kind: string;
  name: string;
  description: string;
  main: Content;
  footer: string;
  /** Beside the style that all pages share. */
  style?: string;
  script?: string;
}

const allow = (source: string): string =>
  `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** One file that needs nothing else. Nothing loads, and only its own style and script apply. */
export function renderDocument({ kind, name, script, ...page }: DocumentOptions): string {
  const style = STYLE + (page.style ?? "");
  const policy = [
    "default-src 'none'",
    `style-src ${allow(style)}`,
    `script-src ${script ? allow(script) : "'none'"}`,
    "img-src data:; base-uri 'none'; form-action 'none'",
  ];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy.join("; "))}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${name} · Pickled ${kind}</title>
<style>${new Markup(style)}</style>
</head>
<body>
<header><p class="brand">Pickled · ${kind}</p><h1>${name}</h1>
<p class="muted">${page.description}</p></header>
<main>${page.main}</main>
<footer class="muted">${page.footer}</footer>
${script && html`<script type="module">${new Markup(script)}</script>`}
</body>
</html>
`.text;
}
