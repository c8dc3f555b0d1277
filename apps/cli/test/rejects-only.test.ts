import { expect, test } from "vitest";
import { caseOf, RIGHT, startSuite, suiteConfig } from "./support/suite.ts";

test("with only rejects, a reply must answer, and its pass says how little was checked", async () => {
  // The second reply's only number is the question's own.
  const replies = [RIGHT, "I do not know. It is case 1.", "Please see the documentation."];
  const suite = await startSuite({
    config: suiteConfig({ question: { expects: undefined } }),
    reply: (request) => replies[caseOf(request)],
  });
  const { stdout } = await suite.run(["check"]);
  expect(stdout).toMatch(/#0\?\n.*✓.*\n.*no fact was checked/);
  expect(stdout.match(/✗ Ungrounded 0\/1\n.*declined to answer/g)).toHaveLength(2);
});
