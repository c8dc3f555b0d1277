import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { renderMarkdownSections, renderTerminalSections } from "../src/internal.ts";

test("a table's columns line up, whatever its colours and however many lines a cell has", () => {
  const rows = [
    [{ text: "a", tone: "bad" }, { lines: ["one", "two"] }],
    ["longer", "x"],
  ];
  const text = renderTerminalSections([{ title: "T", blocks: [{ table: { rows } }] }], true);
  expect(stripVTControlCharacters(text)).toBe("T\n  a       one\n          two\n  longer  x\n");
});

test("text with code in it makes no other markup, and leaves its table whole", () => {
  const pieces = ["`", "``", "\\", "|", " ", "<img src=x>", "[a](b)", "*", "a", "\n", "http://a.b"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1 }), (parts) => {
      const line = { text: `x${parts.join("")}`, hasCode: true };
      const table = { head: ["a", "b"], rows: [[line, "end"]] };
      const page = marked.parse(renderMarkdownSections([{ blocks: [{ text: line }, { table }] }]));
      expect(page).not.toMatch(/<(img|a|em|strong|pre)\b/);
      expect(page).toContain("<td>end</td>");
    }),
    { seed: 2, numRuns: 2000 },
  );
});
