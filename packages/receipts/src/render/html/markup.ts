import { escapeXml } from "@pickled/system/internal";
import type { Block, Section } from "../../report/section.ts";

/** HTML that is already safe. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Content = Markup | string | number | false | undefined | Content[];

function serialize(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(serialize).join("");
  return content === undefined || content === false ? "" : escapeXml(String(content));
}

/** A template that escapes every value put into it, so that outside text can only ever be text. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(
    parts.reduce((text, part, index) => text + serialize(values[index - 1]) + part),
  );
}

export function card(title: string, body: Content): Markup {
  return html`<section class="card"><h2>${title}</h2>${body}</section>`;
}

export function blockHtml(block: Block): Markup {
  if ("text" in block) return html`<p>${block.text}</p>`;
  if ("list" in block) {
    const items = block.list.map((item) => html`<li>${item}</li>`);
    return block.ordered ? html`<ol>${items}</ol>` : html`<ul>${items}</ul>`;
  }
  const head = block.table.head.map((name) => html`<th scope="col">${name}</th>`);
  const rows = block.table.rows.map(
    ([name, ...cells]) =>
      html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`<div class="scroll"><table class="plain"><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

/** One card: the first section gives the title, and the others become its parts. */
export function sectionsCard([first, ...rest]: Section[]): Content {
  if (!first) return undefined;
  const parts = rest.map(({ title, blocks }) => [
    title !== undefined && html`<h3>${title}</h3>`,
    blocks.map(blockHtml),
  ]);
  return card(first.title ?? "", [first.blocks.map(blockHtml), parts]);
}
