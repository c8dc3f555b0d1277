import { expect, test } from "vitest";
import { fence, openAcme } from "./acme.ts";

const listNames = async (...parts) =>
  (await openAcme()).checkAnswer({ answer: parts.join("\n\n") }).findings.map(({ name }) => name);
const WRONG = fence("app.listen();");
const RIGHT = fence("app.get();");

test.each([
  ["You follow a tutorial. Your code probably looks like this:", "Here is today's:"],
  ["A common mistake is to call it on the app:", "Routes start it:"],
  ["Old tutorials use this:", "Routes start it:"],
  ["On Acme Core 1 and below, it is:", "Otherwise:"],
  ["Here it is:", "In v2 it was renamed:"],
  ["Some blog posts suggest:", "And:"],
  ["The failing line is this one:", "And:"],
  ["I'm guessing your code is roughly:", "And:"],
  ["Here it is:", "There isn't a method like that. Add a route:"],
  ["Here it is:", "What works is:"],
  ["So code like", "needs a route:"],
  ["Acme has no `.listen()` built in. Compare:", "And:"],
  ["`listen` was removed. Compare:", "And:"],
  ["Assuming that your main file sets up `app.listen`. Start it:", "And:"],
])("a block between %j and %j is not the answer's own advice", async (lead, sequel) => {
  expect(await listNames(lead, WRONG, sequel, RIGHT)).toEqual([]);
});

test.each([
  ["`start` was removed, so use `listen` instead:", "Then add a route:"],
  ["The old way is gone, so use this:", "Then add a route:"],
  ["If you have an app, start it:", "and then add a route:"],
  ["You'll probably want this, which rejects invalid ports:", "It warns if the port is wrong."],
  ["This is used to start it:", "It should be quick."],
])("a block between %j and %j is checked", async (lead, sequel) => {
  expect(await listNames(lead, WRONG, sequel, RIGHT)).toEqual(["App.listen"]);
});

test("a line that the next block writes again without the name is being corrected", async () => {
  const wrong = fence("const reply = app.fetch(path, handler);");
  const show = (next) => listNames("One:", wrong, "Two:", fence(next));
  expect(await show("const reply = app.get(path, handler);")).toEqual([]);
  expect(await show("const other = app.get(path, handler);")).toEqual(["App.fetch"]);
});

test("an invented name in the correction is still found", async () => {
  const names = await listNames("Old code has:", WRONG, "It was renamed:", fence("app.serve();"));
  expect(names).toEqual(["App.serve"]);
});
