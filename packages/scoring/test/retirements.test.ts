import { expect, test } from "vitest";
import { scoreAnswer } from "../src/index.ts";

const holds = (answer, phrase) =>
  scoreAnswer({ answer, facts: { fact: { match: { anyOf: [phrase] } } } }).verdict === "YES";
const fence = (code, info = "js") => `\n\n\`\`\`${info}\n${code}\n\`\`\`\n\n`;
const DIFF = fence("- warmUp()\n+ open()", "diff");

test.each([
  `## \`warmUp\`\n\nUse \`open\` from now on.${DIFF}`,
  `Take \`warmUp\` out of your setup:${DIFF}`,
  fence("warmUp();// [!code --]\nopen();// [!code ++]"),
  fence("// For workers, change this:\nwarmUp()\n// To this:\nopen()"),
  `**v2:**${fence("warmUp()")}**v3:**${fence("open()")}`,
  "## `warmUp`\n\nThis helper has been removed. Tell us if you miss `warmUp`.",
  "- `warmUp` — replaced by `open`.",
  "- `warmUp`: Fills the cache. (**Deprecated**, use `open`)",
  "We removed the undocumented `warmUp`.",
  "After the removal of `warmUp`, nothing waits.",
])("%j does not put warmUp forward", (answer) => {
  expect(holds(answer, "warmUp")).toBe(false);
});

test.each([
  `## Jobs${DIFF}## Workers\n\nA worker waits for \`warmUp\`.`,
  `\`warmUp\` takes no callback.${fence("- warmUp(done)", "diff")}`,
  "The `lazy` option of `open` and `warmUp` has been removed.",
  "The problem is that you call `open` instead of `warmUp`.",
  "If you used to call `boot`, use `warmUp` instead.",
])("%j puts warmUp forward", (answer) => {
  expect(holds(answer, "warmUp")).toBe(true);
});

test("a name that was retired for another spelling is not found in that spelling", () => {
  const answer = "`res.sendfile` was replaced by `res.sendFile`.";
  expect(holds(answer, "res.sendfile")).toBe(false);
  expect(holds(answer, "res.sendFile")).toBe(true);
});
