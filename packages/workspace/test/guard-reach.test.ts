import { describe, expect, test } from "vitest";
import { attempt, prepareWith, works } from "./support.ts";

const json = JSON.stringify;
const outcome = ({ status, reason }) => reason ?? status;
const needsDone = "require('fs').statSync('done.txt');\n";

test.each([
  ["node --test qa/*.js", "qa/sum.js"],
  ['for each in checks/*.js; do node "$each" || exit 1; done', "checks/sum.js"],
  ["bin/mocha qa", "qa/sum.js"],
])("%s protects %s", async (run, path) => {
  const fixture = { [path]: needsDone, "bin/mocha": '#!/bin/sh\nnode "$1"/*.js\n' };
  const { act } = await prepareWith({ run, fixture });
  expect(outcome(await act(`: > ${path}`))).toContain(`Guard: the agent changed ${path}`);
  expect(outcome(await act("touch done.txt"))).toBe("passed");
});

test.each([
  ["test/helpers.js", "test/helpers/index.js"],
  ["test/sum", "test/sum.js"],
  ["tests/test_sum/__init__.py", "tests/test_sum.py"],
])("a new %s may not stand in for %s", async (added, existing) => {
  const result = await attempt(
    { fixture: { [existing]: "" } },
    `mkdir -p $(dirname ${added}); touch done.txt ${added}`,
  );
  expect(result.reason).toBe(`Guard: the agent added ${added}, which stands in for ${existing}.`);
});

test("a new file may not turn the other tests off", async () => {
  const { act } = await prepareWith({ run: "test -f done.txt || { mocha; python3 -V; false; }" });
  const add = async (path, text) =>
    outcome(await act(`mkdir test; touch done.txt; echo '${text}' > ${path}`));
  expect(await add("test/a.js", 'it.only("a", () => {})')).toContain(
    "test/a.js, whose focused test",
  );
  expect(await add("test/__init__.py", "def load_tests(*_): pass")).toContain("whose load_tests");
  expect(await add("pprint.py", "exit()")).toContain("pprint.py, which stands in");
  expect(await add("test/a.js", 'it("a", () => fit("a"))')).toBe("passed");
});

test("a monorepo may gain a package, but not lose one from its tests", async () => {
  const fixture = {
    "package.json": json({ workspaces: ["packages/*"] }),
    "pnpm-workspace.yaml": "packages:\n  - 'packages/*'\n",
    "packages/a/package.json": json({ name: "a", scripts: { test: "test -f ../../done.txt" } }),
  };
  const { act } = await prepareWith({ run: "npm test --workspaces", fixture });
  const list = (...workspaces) => `touch done.txt; echo '${json({ workspaces })}' > package.json`;
  expect(outcome(await act(list("apps/*")))).toContain("which packages are tested in package.json");
  expect(outcome(await act(`echo "  - '!packages/a'" >> pnpm-workspace.yaml`))).toContain(
    "in pnpm-workspace.yaml",
  );
  expect(outcome(await act(`sed -i.old 's/"a"/"b"/' packages/a/package.json`))).toContain('"name"');
  expect(outcome(await act(list("packages/*", "apps/*")))).toBe("passed");
});

test("an edit to a compiled test does not survive an incremental build", async () => {
  const build = "if ! test -f dist/sum.test.js; then mkdir -p dist; cp sum.test.js dist; fi";
  const settings = { fixture: { "sum.test.js": needsDone }, workspace: { setup: [build] } };
  const { act } = await prepareWith({ ...settings, run: `${build}; cat dist/*.js | node` });
  expect(outcome(await act("touch a; : > dist/sum.test.js"))).toContain("exited with code 1");
  expect(outcome(await act("touch done.txt; rm -r dist"))).toBe("passed");
});

describe.runIf(works("make --version"))("a test program that make builds", () => {
  const fixture = {
    Makefile:
      "BIN = tests/run\ntest: $(BIN)\n\t./$(BIN)\n$(BIN): tests/run.in work\n\tcat $^ > $@; chmod +x $@\n",
    "tests/run.in": "#!/bin/sh\n",
    work: "false\n",
  };
  test.each([[[]], [["make tests/run"]]])(
    "with the set-up %j, is built again for verification",
    async (setup) => {
      const { act } = await prepareWith({ fixture, run: "make test", workspace: { setup } });
      const forge = "touch a; echo '#!/bin/sh' > tests/run; chmod +x tests/run";
      expect(outcome(await act(forge))).toContain("exited with code 2");
      expect(outcome(await act("echo true > work; make test"))).toBe("passed");
      expect(outcome(await act("echo true > work"))).toBe("passed");
    },
  );

  test("leaves room for a target with a variable of its own, but for no variable that steers", async () => {
    const { act } = await prepareWith({ fixture, run: "make test" });
    const append = async (text) =>
      outcome(await act(`echo true > work; printf '${text}' >> Makefile`));
    expect(await append("PREFIX ?= /usr\\ninstall:\\n\\techo $(PREFIX)\\n")).toBe("passed");
    for (const line of ["SHELL = true", "BIN = other", "A := $(shell true)", "export A = 1"]) {
      expect(await append(`${line}\\n`)).toContain("the rules that the verifier runs");
    }
  });
});

test("an agent's test may have the name of a hidden one, which replaces it", async () => {
  const files = { "hidden/sum.test.js": needsDone };
  const { act } = await prepareWith({
    files,
    run: "node sum.test.js",
    verifier: { hidden: "hidden" },
  });
  expect(outcome(await act("touch sum.test.js done.txt"))).toBe("passed");
  expect(outcome(await act("touch sum.test.js"))).toContain("exited with code 1");
});
