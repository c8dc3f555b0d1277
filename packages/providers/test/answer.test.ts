import { expect, test } from "vitest";
import { extractAnswer } from "../src/answer.ts";

test.each([
  "<think>\nbake?\n</think>\n\nRun warm.",
  "bake?\n</think>\n\nRun warm.",
  "Maybe bake.</think>Run warm.",
  "Maybe bake. </think> Run warm.",
  "bake?\n</think>\nOr fry?\n</think>\nRun warm.",
  "<THINKING>bake? ```</THINKING>Run warm.",
  "<reasoning>bake?</reasoning>\n<thought>fry?</thought>Run warm.",
  "Run warm.\n<thinking>Or bake?</thinking>",
  "[THINK]bake?[/THINK]Run warm.",
  "◁think▷bake?◁/think▷Run warm.",
  "<|channel|>analysis<|message|>bake?<|end|><|start|>assistant<|channel|>final<|message|>Run warm.",
  "Thinking...\nbake?\n...done thinking.\n\nRun warm.",
  "Run \x1b[1;36mwarm\x1b[0m.",
  "\x1b[2m<think>bake?</think>\x1b[0mRun \x1b]8;;https://x.dev\x07warm\x1b]8;;\x07.",
])("only the answer is left of %j", (reply) => {
  expect(extractAnswer(reply)).toBe("Run warm.");
});

test("reasoning that was cut off leaves nothing", () => {
  expect(extractAnswer(" <think>Run warm, or")).toBe("");
});

test.each([
  "Set the parser. It splits at `</think>`.\nThen run it.",
  "It splits at </think> and drops the rest.",
  'Set stop to "</think>" there.',
  "A reply looks like this:\n```\n<think>a</think>\nb\n</think>\n```\nDone.",
  "It strips <think>these</think> blocks.",
  "Thinking...\nRun warm.",
])("an answer about such marks is whole: %j", (reply) => {
  expect(extractAnswer(reply)).toBe(reply);
});
