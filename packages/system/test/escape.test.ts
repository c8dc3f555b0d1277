import fc from "fast-check";
import { marked } from "marked";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { escapeMarkdown, escapeXml, markdownBlock, oneLine, printableJson } from "../src/escape.ts";

const seeded = { seed: 2, numRuns: 1000 };
const pieces = [
  ..."\\`*_[]()<>|~#!&-+=:.$@\"' \n\t1aé",
  "```",
  "http://a.b",
  "www.a.b",
  "a@b.co",
  "&amp;",
  "\u001b[2J",
];
const markupLike = fc
  .array(fc.constantFrom(...pieces), { maxLength: 12 })
  .map((parts) => parts.join(""));
const ENTITIES = {
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
  "&#39;": "'",
  "&#8288;": "",
  "&amp;": "&",
};
const decoded = (html) => html.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity]);

test("a Markdown parser reads escaped text back as that text, alone and in a table", () => {
  fc.assert(
    fc.property(markupLike, (text) => {
      fc.pre(text.trim() !== "");
      const inner = /^<p>([^<]*)<\/p>\n$/.exec(marked.parse(escapeMarkdown(text)))?.[1];
      expect(decoded(inner ?? "markup")).toBe(oneLine(text));
      const table = marked.parse(`| a | b |\n| - | - |\n| ${escapeMarkdown(text)} | end |`);
      expect(table).toContain(`<td>${inner}</td>\n<td>end</td>`);
    }),
    seeded,
  );
  expect(escapeMarkdown("old_name")).toBe("old_name");
  expect(escapeMarkdown("ask @octocat")).not.toContain("@octocat");
});

test("no text closes its fenced block", () => {
  fc.assert(
    fc.property(markupLike, (text) => {
      expect(marked.lexer(markdownBlock(text)).map(({ type }) => type)).toEqual(["code"]);
    }),
    seeded,
  );
});

test("any UTF-16 makes well-formed XML", () => {
  const units = fc.oneof(
    fc.nat(0x7f),
    fc.nat(0xffff),
    fc.constantFrom(0xd800, 0xdc00, 0xfffe, 0xffff),
  );
  fc.assert(
    fc.property(fc.array(units), (codes) => {
      const text = escapeXml(String.fromCharCode(...codes));
      expect(() => new SaxesParser().write(`<a b="${text}">${text}</a>`).close()).not.toThrow();
    }),
    seeded,
  );
});

test("printable JSON keeps its value, and holds no control character or workflow command", () => {
  const value = { text: "\u009b2J \u202e ##[error]x \u001b" };
  expect(JSON.parse(printableJson(value))).toEqual(value);
  expect(printableJson(value)).toMatch(/^[ -~\n]*$/);
  expect(printableJson(value)).not.toContain("##[");
});
