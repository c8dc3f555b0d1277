import { expect, test } from "vitest";
import { fence, openAcme } from "./acme.ts";

const listNames = async (...parts) =>
  (await openAcme()).checkAnswer({ answer: parts.join("\n\n") }).findings.map(({ name }) => name);
const WRONG = fence("const server = app.listen();");
const RIGHT = fence("app.get(server.url);");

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
  ["Ein Beispiel aus dem Forum:", "So geht es:"],
  ["This is the API of Express:", "To serve with Acme, add a route:"],
  ["### Step 1: locate the call", "### Step 2"],
  ["**Before**", "**After**"],
  ["That error means you are using Express's API:", "Add a route:"],
  ["The method name:", "It should be:"],
  ["Once, one could start it directly:", "Today a route does:"],
  ["Avoid the shortcut from the forum:", "A route:"],
  ["Replace the call:", "with a route:"],
  ["Typically:", "In Acme, it is a route:"],
  ["Here it is:", "To do it properly:"],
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
  ["This is used to start it:", "It should be quick. Next, a route:"],
  ["Use `app.listen()` rather than a bare server:", "A route:"],
  ["Acme provides `listen` for that:", "A route:"],
  ["Call `listen`. It does not block:", "A route:"],
  ["**Server**", "**Routes**"],
  ["The app listens on a port:", "You might want a route:"],
  ["Start the app:", "This won't work on Deno. A route:"],
  ["The app listens on a port:", "Requests go to a route:"],
  ["Start the server before you add routes:", "It does not block, but routes do:"],
  ["Remove the limit:", "A route:"],
  ["Here's a minimal example:", "If you need a route, use `get` instead:"],
  ["### Option 1: a server", "### Option 2: a route"],
  ["Acme doesn't start by itself, but the app has a helper:", "A route:"],
])("a block between %j and %j is checked", async (lead, sequel) => {
  expect(await listNames(lead, WRONG, sequel, RIGHT)).toEqual(["App.listen"]);
});

test("a line that another block writes again without the name is being corrected", async () => {
  const wrong = fence("const reply = app.fetch(path, handler);");
  const right = fence("const reply = app.get(path, handler);");
  expect(await listNames("One:", wrong, "Then:", right)).toEqual([]);
  expect(await listNames("One:", wrong, "Or:", right)).toEqual(["App.fetch"]);
  expect(await listNames("One:", right, "With a fetch:", wrong)).toEqual(["App.fetch"]);
});

test("other code alone does not excuse a name", async () => {
  const setUp = fence("const site = new App();\nsite.get();");
  expect(await listNames(setUp, "Start it:", fence("site.listen();"))).toEqual(["App.listen"]);
  expect(await listNames(setUp, "A trap:", fence("site.get().listen();"))).toEqual([]);
  expect(await listNames(setUp, "A trap:", WRONG)).toEqual([]);
  expect(await listNames(WRONG, "Then:", RIGHT)).toEqual(["App.listen"]);
  expect(await listNames(WRONG, setUp)).toEqual(["App.listen"]);
  const imports = ["serve", "send"].map((name) => fence(`import { ${name} } from "acme";`));
  expect(await listNames(...imports)).toEqual(["serve from acme"]);
  const commented = fence("app.listen(); // on port 80, not 443");
  expect(await listNames(commented)).toEqual(["App.listen"]);
});

test("a name that is explained and built on is vetoed, whatever follows", async () => {
  const again = fence("await app.listen(80);");
  const lead = "`listen` starts it. `listen` does not block.";
  expect(await listNames(lead, WRONG, "With a port:", again, "A route:", RIGHT)).toContain(
    "App.listen",
  );
});

test.each([
  ["Call `listen()` and it throws.", WRONG],
  ["On older releases, use `listen`:", WRONG],
  ["`decorat` → `decorate`", fence("app.decorat();")],
  ["Look:", WRONG, "That line is the culprit."],
  ["Look:", WRONG, "The package for that is `acme-node`."],
  ["Look for lines like", WRONG, "and delete every one."],
  ["`listen` comes from Express:", WRONG, "Write `serve(app)`."],
  [fence("app.listen(); // no such thing")],
  [fence("// A\napp.decorat();\n// B\napp.decorate();")],
])("with no other block, %j is still in doubt", async (...parts) => {
  expect(await listNames(...parts)).toEqual([]);
});

test("what the product is said to have is vetoed, though prose goes on to other code", async () => {
  const names = await listNames("Acme has a server built in:", WRONG, "See `acme-node` for more.");
  expect(names).toEqual(["App.listen"]);
});

test("a negation excuses no block that has no correction", async () => {
  const names = await listNames("It doesn't need a server:", WRONG, "The port is chosen for you.");
  expect(names).toEqual(["App.listen"]);
});

test("a command or its output is no correction", async () => {
  const names = await listNames("Start it:", WRONG, "Try it:", fence("curl localhost", "sh"));
  expect(names).toEqual(["App.listen"]);
});

test("an invented name in the correction is still found", async () => {
  const names = await listNames("Old code has:", WRONG, "It was renamed:", fence("app.serve();"));
  expect(names).toEqual(["App.serve"]);
});
