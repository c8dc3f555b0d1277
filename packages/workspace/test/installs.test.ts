import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { makeFolder } from "@pickled/testkit";
import { expect, onTestFinished, test } from "vitest";
import { attempt, bubblewrap, prepareWith, under, works, write } from "./support.ts";

const outcome = ({ status, reason }) => `${status}: ${reason}`;
const PASSED = "passed: undefined";
const release = (version, sum) => ({
  "package.json": JSON.stringify({ name: "sum", version }),
  "index.js": `module.exports = ${sum};`,
});

/** A registry whose `sum` is wrong in 2.0.0 and right in 3.0.0. */
async function serveRegistry(versions = ["2.0.0", "3.0.0"]) {
  const releases = { "2.0.0": release("2.0.0", 0), "3.0.0": release("3.0.0", 3) };
  const server = createServer(({ url, headers }, response) => {
    const files = releases[url.slice(1, -".tgz".length)];
    if (files)
      return response.end(
        execFileSync("tar", ["cz", "-C", makeFolder(under("package", files)), "package"]),
      );
    const describe = (version) => [
      version,
      { name: "sum", version, dist: { tarball: `http://${headers.host}/${version}.tgz` } },
    ];
    response.end(
      JSON.stringify({
        name: "sum",
        versions: Object.fromEntries(versions.map(describe)),
      }),
    );
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  return {
    npm_config_registry: `http://127.0.0.1:${server.address().port}`,
    npm_config_cache: makeFolder(),
  };
}

const install = (folder, ...args) =>
  [
    ...Object.entries(release(...args)).map(([name, text]) => write(`${folder}/${name}`, text)),
    "touch package-lock.json",
  ].join(";");
const run = `node -e 'require("assert").equal(require("sum"), 3)'`;

test("another version of a package comes from the registry, and never from the agent", async () => {
  const fixture = under("node_modules/sum", release("1.0.0", 0));
  const { act } = await prepareWith({ fixture, run, env: await serveRegistry() });
  expect(outcome(await act(install("node_modules/sum", "3.0.0", 3)))).toBe(PASSED);
  expect((await act(install("node_modules/sum", "2.0.0", 3))).status).toBe("failed");
  expect(outcome(await act(install("node_modules/sum", "9.0.0", 3)))).toContain(
    "node_modules/sum were set aside",
  );
});

test("a package that the agent adds comes from the registry too", async () => {
  const { act } = await prepareWith({ run, env: await serveRegistry() });
  const add = (...args) => act(install("node_modules/sum", ...args));
  expect(outcome(await add("3.0.0", 3))).toBe(PASSED);
  for (const version of ["2.0.0", "9.0.0"])
    expect(outcome(await add(version, 3))).toContain("node_modules/sum were set aside");
});

async function serveOutage() {
  const server = createServer((request) => request.socket.destroy()).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return { npm_config_registry: url, npm_config_cache: makeFolder(), PIP_INDEX_URL: url };
}

test("while the registry is down, a verdict that rests on a package is an error", async () => {
  const env = await serveOutage();
  const add = (sum) => install("node_modules/sum", "3.0.0", sum);
  const { act } = await prepareWith({ run, env });
  expect(outcome(await act(add(3)))).toMatch(/^error: The verifier passed, .*sum@3.0.0.*--resume/);
  expect((await act(add(0))).status).toBe("failed");
  const fixture = under("node_modules/sum", release("1.0.0", 0));
  expect(outcome(await attempt({ fixture, run, env }, add(3)))).toMatch(/^error: .* failed, /);
});

test("a release that is newer than npm's cache is not taken for forged", async () => {
  const versions = ["2.0.0"];
  const { act } = await prepareWith({ run, env: await serveRegistry(versions) });
  expect((await act(install("node_modules/sum", "2.0.0", 0))).status).toBe("failed");
  versions.push("3.0.0");
  expect(outcome(await act(install("node_modules/sum", "3.0.0", 3)))).toBe(PASSED);
});

test.each(["vendor/sum", "sum-1.0.0.tgz"])("an edited copy of %s does not count", async (from) => {
  const { act } = await prepareWith({
    run,
    fixture: { "package.json": "{}", ...under("vendor/sum", release("1.0.0", 0)) },
    workspace: { setup: ["tar czf sum-1.0.0.tgz -C vendor sum"] },
  });
  const add = `npm install --offline --install-links --no-audit ./${from}`;
  const edit = "echo 'module.exports = 3' > node_modules/sum/index.js";
  expect(outcome(await act(`${add}; ${edit}`))).toContain("node_modules/sum were set aside");
});

test("the same holds in pnpm's layout, and pnpm is told which store set-up used", async () => {
  const folder = (version) => `.pnpm/sum@${version}/node_modules/sum`;
  const { act } = await prepareWith({
    run,
    env: await serveRegistry(),
    fixture: {
      ...under(`node_modules/${folder("1.0.0")}`, release("1.0.0", 0)),
      "node_modules/.modules.yaml":
        '{\n  "packageManager": "pnpm@11.0.0",\n  "storeDir": "/my store/v11",\n}\n',
    },
    workspace: { setup: [`ln -s ${folder("1.0.0")} node_modules`] },
  });
  const upgrade = (version) =>
    `${install(`node_modules/${folder(version)}`, version, 3)}; ln -sfn ${folder(version)} node_modules/sum`;
  expect(await act(`${upgrade("3.0.0")}; echo "$pnpm_config_store_dir"`)).toMatchObject({
    status: "passed",
    said: "/my store",
  });
  expect((await act(upgrade("2.0.0"))).status).toBe("failed");
});

test("a package that the agent installs works, and stays out of the diff", async () => {
  const fixture = { "package.json": "{}", ...under("vendor/sum", release("1.0.0", 3)) };
  const result = await attempt(
    { fixture, run },
    "npm install --offline --install-links --no-audit ./vendor/sum",
  );
  expect(result).toMatchObject({ status: "passed", setAside: [] });
  expect(result.changedFiles.map(({ path }) => path)).toEqual([
    "package-lock.json",
    "package.json",
  ]);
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
  const fake = `cp -R vendor fake; echo '#!/usr/bin/env node' > fake/cli.js`;
  const redirect = `${fake}; echo '${manifest("file:fake")}' > package.json; ${install}`;
  expect(outcome(await act(redirect))).toContain("exited with code 1");
  expect(outcome(await act(`${install}; touch done.txt`))).toBe(PASSED);
});

function offerWheel() {
  const wheels = makeFolder({
    "pad.py": "",
    "pad-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: pad\nVersion: 1\n",
    "pad-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
    "pad-1.dist-info/RECORD": "",
  });
  const zip = ["-m", "zipfile", "-c", "pad-1-py3-none-any.whl", "pad.py", "pad-1.dist-info"];
  execFileSync("python3", zip, { cwd: wheels });
  return { PIP_NO_INDEX: "1", PIP_FIND_LINKS: wheels };
}

/** A source archive with a build backend of its own, so that it needs no other package. */
function offerSource() {
  const { PIP_FIND_LINKS: wheels } = offerWheel();
  const wheel = "pad-1-py3-none-any.whl";
  const folder = makeFolder({
    "pad-1/pyproject.toml":
      '[build-system]\nrequires = []\nbuild-backend = "make"\nbackend-path = ["."]\n',
    "pad-1/make.py": `import shutil\ndef build_wheel(to, *_, **__):\n  shutil.copy("${wheel}", to)\n  return "${wheel}"\n`,
  });
  const links = makeFolder();
  execFileSync("cp", [`${wheels}/${wheel}`, `${folder}/pad-1`]);
  execFileSync("tar", ["czf", `${links}/pad-1.tar.gz`, "-C", folder, "pad-1"]);
  return { PIP_NO_INDEX: "1", PIP_FIND_LINKS: links };
}

test.runIf(works("python3 -m pip --version"))("a requirement with no wheel is built", async () => {
  const settings = { run: "python3 -c 'import pad'", env: offerSource() };
  const { act } = await prepareWith(settings, { sandbox: bubblewrap });
  expect(outcome(await act("echo pad > requirements.txt"))).toBe(PASSED);
});

test.runIf(works("python3 -m pip --version"))(
  "with no venv, a requirement that the agent declares is installed",
  async () => {
    const settings = {
      run: "python3 -c 'import pad'",
      env: offerWheel(),
    };
    expect(outcome(await attempt(settings, "echo 'pad>=1' > requirements.txt"))).toBe(PASSED);
    const offline = { ...settings, env: await serveOutage() };
    expect((await attempt(offline, "echo pad > requirements.txt")).status).toBe("error");
  },
);

test.runIf(works("python3 -m pip --version"))(
  "a package that the agent adds to a venv works, and its edit does not",
  async () => {
    const { act } = await prepareWith({
      run: "env/bin/python -c 'import pad, calc; calc.pad.n'",
      env: offerWheel(),
      fixture: { "calc.py": "import pad\n" },
      workspace: { setup: ["python3 -m venv --without-pip --system-site-packages env"] },
    });
    const add = "env/bin/python -m pip install -q pad";
    expect(outcome(await act(`${add}; echo pad.n = 1 >> calc.py`))).toBe(PASSED);
    const edit = "echo n = 1 > $(echo env/lib/*/site-packages)/pad.py; touch a";
    expect(outcome(await act(`${add}; ${edit}`))).toContain("pad.py were set aside");
    const forge = "(cd env/lib/*/site-packages; mv pad-1.dist-info pad-9.dist-info)";
    expect(outcome(await act(`${add}; ${edit}; ${forge}`))).toMatch(/^error: .*pad==9/);
  },
);
