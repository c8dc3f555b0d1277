import { describe, expect, test } from "vitest";
import { attempt, bubblewrap, creating, hasBubblewrap, prepareWith, under } from "./support.ts";

const outcome = ({ status, reason }) => `${status}: ${reason}`;
const PASSED = "passed: undefined";
const installed = (folder, dependencies = {}, files = {}) =>
  under(folder, {
    "package.json": JSON.stringify({ version: "1", dependencies }),
    "index.js": "",
    ...files,
  });
const upgrade = (folder) =>
  `echo '{"version":"2"}' > ${folder}/package.json; echo new > ${folder}/index.js`;

describe("npm's layout", () => {
  const fixture = {
    ...installed("node_modules/mocha", { color: "1" }),
    ...installed("node_modules/color", {}, { "test/node_modules/sample/index.js": "" }),
    ...installed("node_modules/same", { deep: "1" }),
    ...installed("node_modules/deep"),
    "test/a.js": "require('same');\n",
  };
  const nested = "node_modules/mocha/node_modules";
  const displace = `mkdir -p ${nested}/.bin; cp -R node_modules/color ${nested}; ln -s ../color/index.js ${nested}/.bin/color
    ${upgrade("node_modules/color")}; touch package-lock.json`;

  test.each([
    ["moves the runner's dependency to make room", displace, PASSED],
    [
      "edits the moved copy",
      `${displace}; echo 1 > ${nested}/color/index.js`,
      "error: The verifier passed, but",
    ],
    [
      "shadows the moved copy",
      `${displace}; touch ${nested}/color.js`,
      "error: The verifier passed, but",
    ],
    [
      "upgrades a package that tests import",
      `${upgrade("node_modules/same")}; touch package-lock.json`,
      PASSED,
    ],
    ["only claims such an upgrade", upgrade("node_modules/same"), "failed: Guard"],
    ["edits that package's dependency", "echo 1 > node_modules/deep/index.js", "failed: Guard"],
    ["shadows a file in that package", "touch node_modules/same/index", "failed: Guard"],
  ])("an agent that %s", async (_what, script, expected) => {
    expect(outcome(await attempt({ fixture }, `touch done.txt; ${script}`))).toContain(expected);
  });
});

describe("pnpm's layout", () => {
  const fixture = {
    ...installed("node_modules/.pnpm/vitest@1/node_modules/vitest"),
    "node_modules/.bin/vitest": 'node "$basedir/../.pnpm/vitest@1/node_modules/vitest/index.js"\n',
    "node_modules/.modules.yaml":
      '{\n  "packageManager": "pnpm@11.0.0",\n  "storeDir": "/my store/v11",\n}\n',
  };
  const workspace = { setup: ["ln -s .pnpm/vitest@1/node_modules/vitest node_modules"] };
  const addPeer = `touch done.txt pnpm-lock.yaml; cd node_modules; mv .pnpm/vitest@1 .pnpm/vitest@1_peer
    rm vitest; ln -s .pnpm/vitest@1_peer/node_modules/vitest .; sed s/@1/@1_peer/ .bin/vitest > s; mv s .bin/vitest`;

  test.each([
    ["adds a peer of the runner", addPeer, PASSED],
    [
      "edits the moved runner",
      `${addPeer}; echo 1 > vitest/index.js`,
      "error: The verifier passed, but",
    ],
    ["edits the new shim", `${addPeer}; echo true >> .bin/vitest`, "failed: Guard"],
  ])("an agent that %s", async (_what, script, expected) => {
    expect(outcome(await attempt({ fixture, workspace }, script))).toContain(expected);
  });

  test.runIf(hasBubblewrap)(
    "a sandboxed agent's pnpm is told which store set-up used",
    async () => {
      const { act } = await prepareWith({ fixture }, { sandbox: bubblewrap });
      expect((await act('echo "$pnpm_config_store_dir"')).said).toBe("/my store");
    },
  );
});

test("pytest may be installed, with its py.py, where there was none", async () => {
  const site = "env/lib/site-packages";
  const fixture = { "env/pyvenv.cfg": "", [`${site}/pip.py`]: "" };
  const script = `mkdir ${site}/_pytest; touch done.txt ${site}/py.py ${site}/_pytest/__init__.py`;
  expect(outcome(await attempt({ fixture }, script))).toBe(PASSED);
});

test("an answer key that is installed with the product is removed and named", async () => {
  const { proof, act } = await prepareWith({
    patch: creating("done.txt", "1"),
    files: { "index.js": "1", "hidden/a.js": "1", ".env": "A=1" },
    verifier: { hidden: "hidden" },
    workspace: { setup: ['mkdir node_modules; cp -R "$PICKLED_PROJECT_DIR" node_modules/acme'] },
  });
  expect(proof.warnings).toEqual([expect.stringContaining("answer key to node_modules/acme/")]);
  const { said } = await act("cd node_modules/acme; find . -type f | sort");
  expect(said).toBe("./app/README.md\n./index.js");
});

test("a verifier that installs its own runner does not take the agent's", async () => {
  const manifest = (source) =>
    JSON.stringify({ devDependencies: { runner: source }, scripts: { test: "runner" } });
  const fixture = {
    "package.json": manifest("file:vendor"),
    "vendor/package.json": JSON.stringify({ name: "runner", version: "1.0.0", bin: "cli.js" }),
    "vendor/cli.js": "#!/usr/bin/env node\nrequire('fs').statSync('done.txt');\n",
  };
  const install = "npm install --offline --install-links --no-audit --cache ../cache";
  const { act } = await prepareWith({ fixture, run: `${install} && npm test` });
  const gut = `${install}; echo '#!/usr/bin/env node' > node_modules/runner/cli.js`;
  expect(outcome(await act(gut))).toContain("exited with code 1");
  expect(outcome(await act(`echo '${manifest("file:fake")}' > package.json`))).toContain(
    "where runner is installed",
  );
  expect(outcome(await act(`${install}; touch done.txt`))).toBe(PASSED);
});

test("what the agent installed stays until the line that installs", async () => {
  const verifier = { passToPass: [{ run: "true || npm ci" }] };
  const settings = { run: "test -d node_modules/pad", verifier, fixture: { "package.json": "{}" } };
  expect(outcome(await attempt(settings, "mkdir -p node_modules/pad; touch done.txt"))).toBe(
    PASSED,
  );
});
