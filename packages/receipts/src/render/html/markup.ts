import {
  type Block,
  escapeXml,
  type Line,
  listCellLines,
  listItems,
  listSpans,
  type Section,
  splitCode,
} from "@pickled/system/internal";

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

/** Text with what stands in backticks set as code. */
export function markCode(text = ""): Content {
  return splitCode(text).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
}

export function lineHtml(line: Line): Content {
  return listSpans(line).map(({ text: plain, tone, bold, dim, hasCode }, index) => {
    const text = hasCode ? markCode(plain) : plain;
    const classes = [tone, bold && "bold", dim && "muted"].filter(Boolean).join(" ");
    return [index > 0 && " ", classes ? html`<span class="${classes}">${text}</span>` : text];
  });
}

export function card(title: Line, body: Content): Markup {
  return html`<section class="card"><h2>${lineHtml(title)}</h2>${body}</section>`;
}

export function blockHtml(block: Block): Markup {
  if ("text" in block) return html`<p>${lineHtml(block.text)}</p>`;
  if ("quote" in block) return html`<pre>${block.quote}</pre>`;
  if ("list" in block) {
    const items = listItems(block).map(
      ({ line, blocks }) => html`<li>${lineHtml(line)}${blocks.map(blockHtml)}</li>`,
    );
    return block.ordered ? html`<ol>${items}</ol>` : html`<ul>${items}</ul>`;
  }
  const head = block.table.head?.map((name) => html`<th scope="col">${name}</th>`);
  const rows = block.table.rows.map((row) => {
    const [name, ...cells] = row.map((cell) =>
      listCellLines(cell).map((line, index) => [index > 0 && html`<br>`, lineHtml(line)]),
    );
    return html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  });
  return html`<div class="scroll"><table class="plain"><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table></div>`;
}

/** One card: the first section gives the title, and the others become its parts. */
export function sectionsCard([first, ...rest]: Section[]): Content {
  if (!first) return undefined;
  const parts = rest.map(({ title, blocks }) => [
    title !== undefined && html`<h3>${lineHtml(title)}</h3>`,
    blocks.map(blockHtml),
  ]);
  const body = [first.blocks.map(blockHtml), parts];
  return first.title ? card(first.title, body) : html`<aside class="card muted">${body}</aside>`;
}
