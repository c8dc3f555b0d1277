import { defaultTreeAdapter as tree } from "parse5";
import {
  type Element,
  findElements,
  findTags,
  hasClass,
  isElement,
  type Node,
  readAttribute,
  readText,
  removeElements,
} from "./html-tree.ts";

const BLOCK_TAG = /^(div|p|li|tr|pre)$/;
/**
 * `line`, `token-line`, `ec-line`, `codeLine_x1` and the like, which a style sheet makes blocks.
 */
const LINE_CLASS = /^(([a-z]+[-_]+)*line|(code|highlight(ed)?)Line(_.*)?|block)$/i;
const BLOCK_STYLE = /display:\s*(block|flex|grid|table-row)/;
const GUTTER_CLASS = /^(lnt?|gl|blob-num|hljs-ln-numbers)$|gutter|line-?n(o|um)/i;
const KEEPS_SPACES = /white-space:\s*pre(-wrap)?\s*(;|$)/;

const readStyle = (element: Element): string => readAttribute(element, "style") ?? "";

function isLine(element: Element): boolean {
  return (
    BLOCK_TAG.test(element.tagName) ||
    hasClass(element, LINE_CLASS) ||
    BLOCK_STYLE.test(readStyle(element)) ||
    readAttribute(element, "data-line") !== undefined
  );
}

const holdsOnlyNumbers = (node: Node): boolean => /^[\d\s]*$/.test(readText(node));

function isGutter(element: Element): boolean {
  const isMarked =
    hasClass(element, GUTTER_CLASS) ||
    /user-select:\s*none/.test(readStyle(element)) ||
    readAttribute(element, "aria-hidden") === "true";
  return isMarked && holdsOnlyNumbers(element) && /\d/.test(readText(element));
}

/** The text of a code block, whether newlines, `<br>` or an element for each line break it. */
function readCode(block: Element): string {
  let code = "";
  // An element has just ended a line, so a newline that follows it is that same break.
  let isBreakDue = false;
  const write = (text: string): void => {
    if (text === "") return;
    code += isBreakDue && !text.startsWith("\n") ? `\n${text}` : text;
    isBreakDue = false;
  };
  function visit(node: Node): void {
    if (!isElement(node)) return void write("value" in node ? node.value : "");
    if (/^(button|script|style|svg)$/.test(node.tagName) || isGutter(node)) return;
    if (node.tagName === "br") return void write("\n");
    // Prism props an empty line open with a newline, which an inline block keeps to itself.
    if (/inline-block/.test(readStyle(node)) && readText(node) === "\n") return;
    const makesLine = isLine(node);
    if (makesLine && code !== "" && !code.endsWith("\n")) write("\n");
    else if (makesLine && isBreakDue) write("\n");
    const start = code.length;
    for (const child of node.childNodes) visit(child);
    if (makesLine) isBreakDue ||= code.length === start || !code.endsWith("\n");
  }
  for (const child of block.childNodes) visit(child);
  return code.replaceAll("\u00a0", " ");
}

/** A table that sets line numbers beside code: all in one row, or a row for each line. */
function isCodeTable(table: Element): boolean {
  const rows = findTags(table, "tr").map((row) => findTags(row, "td"));
  const isNumbering = (cell: Element | undefined): boolean =>
    cell !== undefined &&
    holdsOnlyNumbers(cell) &&
    (hasClass(cell, GUTTER_CLASS) || findTags(cell, "pre").length > 0);
  const lines = rows.filter((cells) => cells.length > 0);
  return lines.length > 0 && lines.every((cells) => cells.length === 2 && isNumbering(cells[0]));
}

function isCodeBlock(element: Element): boolean {
  const { tagName } = element;
  if (tagName === "pre") return true;
  if (tagName === "table") return isCodeTable(element);
  if (tagName === "code") {
    const breaks = findElements(element, (inner) => inner.tagName === "br" || isLine(inner));
    return (
      breaks.length > 1 || (KEEPS_SPACES.test(readStyle(element)) && /\n/.test(readText(element)))
    );
  }
  const isMonospace = KEEPS_SPACES.test(readStyle(element)) && /mono/i.test(readStyle(element));
  return tagName === "div" && (isMonospace || hasClass(element, /^(cm-content|CodeMirror-code)$/));
}

/** Leaves a table only its code, without the numbers or the space between its tags. */
function keepCodeCells(table: Element): void {
  table.childNodes = findTags(table, "tr").map((row) => {
    const cells = findTags(row, "td").slice(1);
    const blocks = cells.flatMap((cell) => findTags(cell, "pre"));
    return Object.assign(row, { childNodes: blocks.length > 0 ? blocks : cells });
  });
}

/** Rewrites each code block as a plain `<pre><code>`, with its lines and without their numbers. */
export function simplifyCodeBlocks(document: Node): void {
  for (const block of findElements(document, isCodeBlock)) {
    for (const table of [block, ...findTags(block, "table")])
      if (table.tagName === "table" && isCodeTable(table)) keepCodeCells(table);
    const code = tree.createElement(
      "code",
      block.namespaceURI,
      findTags(block, "code")[0]?.attrs ?? [],
    );
    tree.insertText(code, readCode(block));
    Object.assign(block, { nodeName: "pre", tagName: "pre", childNodes: [code] });
  }
  // VitePress keeps the numbers beside the block.
  removeElements(document, (element) => hasClass(element, /^line-numbers/) && isGutter(element));
}
