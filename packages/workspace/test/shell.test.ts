import fc from "fast-check";
import { expect, test } from "vitest";
import { parseShell } from "../src/protection/shell.ts";

test("quoted words come back as they were", () => {
  const words = fc.array(fc.stringMatching(/^[a-z ;|&#<>"é]{1,8}$/), { maxLength: 5 });
  const holds = (args) => {
    const line = ["run", ...args.map((word) => `'${word}'`)].join(" ");
    expect(parseShell(line)).toEqual([{ words: ["run", ...args], captured: false }]);
  };
  fc.assert(fc.property(words, holds), { seed: 1 });
});

test("any text gives commands that each have a word", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a $()`'\"\\\n|&;<>#=") });
  fc.assert(
    fc.property(text, (source) => parseShell(source).every(({ words }) => words.length > 0)),
    { seed: 1 },
  );
});
