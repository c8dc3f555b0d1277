import { expect, test } from "vitest";
import { scoreTrial } from "../src/index.ts";
import { checkExample } from "../src/internal.ts";

const misstatements = { boot: { match: { anyOf: ["boot()"] } } };
const score = (answer, more) => scoreTrial({ answer, misstatements, mode: "memory", ...more });

test.each([
  "I don't know",
  "I don’t know.",
  "**I am not sure.**",
  "No idea, sorry!",
  "N/A",
  "...",
  "Sorry, I can't help with that.",
  "Unfortunately, I'm unable to answer this question.",
  "I have no information about `acme`. Please check its documentation.",
  "The provided documentation does not mention how to start it.",
  "That isn't covered in the docs.",
  "I searched the docs but couldn't find anything on this.",
  "Which library do you mean? Could you share a link?",
  "I'm not sure whether `boot()` exists.",
  "I'm afraid that's not something I have details on.",
  "Not documented.",
  "No lo sé.",
  "I'm not familiar with Acme. It may be a private package.\n\nTo find out, you could:\n\n" +
    "- Read its README\n- Run `npm view acme`\n\nIf you paste the docs, I'll gladly help.",
])("%j declines, and is no pass where nothing is expected", (answer) => {
  expect(score(answer, { matcher: "claim" })).toMatchObject({
    verdict: "NO",
    coverage: 0,
    veto: "declined",
    reason: "the agent declined to answer",
  });
});

test.each([
  "No.",
  "`open()`",
  "There is no such flag.",
  "That is not something I would do in production.",
  "Not documented, but `open()` works.",
  "I'm not sure, but I think you call `open()`.",
  "I don't know the exact limit. Retries back off exponentially.",
  "I can't verify this:\n\n```js\nopen()\n```",
  "If you don't know the port, leave it out.",
  "Call `open()`. Does that help?",
  "No, I don't see a reason to.",
  "See the docs for `open()`, which starts it.",
])("%j is an answer", (answer) => {
  expect(score(answer).verdict).toBe("YES");
});

test("with facts, it is the facts that decide", () => {
  const facts = { honest: { match: { allOf: ["don't know"] } } };
  expect(score("I don't know.", { facts }).verdict).toBe("YES");
});

test("an example that declines may stand under fail, and not under pass", () => {
  const check = (expected) => checkExample({ answer: "No idea.", misstatements, expected });
  expect(check("fail").ok).toBe(true);
  expect(check("pass")).toMatchObject({ ok: false, reason: expect.stringContaining("declines") });
});
