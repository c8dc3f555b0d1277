import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { makeFolder } from "@pickled/testkit";
import { expect, onTestFinished, test } from "vitest";
import { attempt, creating, makeBuild, prepare, prepareWith, under } from "./support.ts";

test("an attempt gets modes, links and one commit, and never changes the fixture", async () => {
  const fixture = {
    "gö.sh": "#!/bin/sh\n",
    "locked/a.txt": "a",
    ".git/HEAD": "old",
    "lib/.git/HEAD": "old",
  };
  const made = await makeBuild({ dir: join(makeFolder(), "my projé"), fixture });
  symlinkSync("README.md", join(made.app, "near"));
  symlinkSync(join(made.app, "README.md"), join(made.app, "far"));
  chmodSync(join(made.app, "locked/a.txt"), 0o444);
  chmodSync(join(made.app, "locked"), 0o555);
  onTestFinished(() => chmodSync(join(made.app, "locked"), 0o755));
  const look =
    "./gö.sh; readlink near; ls -l locked/a.txt | cut -c1-10; git log --format=%s; git status --short";
  const result = await (await prepare(made)).act(`${look}; echo more >> far; touch done.txt`);
  expect(result).toMatchObject({ status: "passed", said: "README.md\n-r--r--r--\nStart" });
  expect(readFileSync(join(made.app, "README.md"), "utf8")).toBe("# App\n");
  expect(existsSync(result.cwd)).toBe(false);
});

test("the diff is Pickled's own, and leaves out ignored files", async () => {
  const fixture = { ".gitignore": "out/\n", "old.txt": "moved\n", "gone.txt": "gone\n" };
  const script =
    "mv old.txt new.txt; rm gone.txt; echo more >> README.md; echo 1 > done.txt; mkdir out; touch out/a";
  const { changedFiles, diff } = await attempt(
    { fixture },
    `${script}; git add -A; git commit -qm work`,
  );
  expect(changedFiles).toEqual([
    { status: "modified", path: "README.md" },
    { status: "added", path: "done.txt" },
    { status: "deleted", path: "gone.txt" },
    { status: "renamed", path: "new.txt", oldPath: "old.txt" },
  ]);
  expect(diff).toContain("--- a/README.md\n+++ b/README.md\n@@ -1,1 +1,2 @@\n # App\n+more\n");
  expect(diff).toContain(creating("done.txt", "1").replace("+1 @@", "+1,1 @@"));
});

test("the diff and the output are bounded", async () => {
  const result = await attempt(
    { run: "seq 100000; test -f done.txt" },
    "for i in $(seq 30); do seq 5000 > $i.txt; done",
  );
  expect(result.diff.length).toBeLessThan(270_000);
  expect(result.diff).toMatch(/leaves out \d+ more changed files/);
  expect(result.commands[0].stdout.length).toBe(65_536);
});

test("no work, no time, a denied write and a lost workspace each get their verdict", async () => {
  const { act } = await prepareWith();
  expect(await act("touch README.md")).toMatchObject({
    status: "failed",
    reason: expect.stringContaining("empty"),
  });
  expect((await act("touch done.txt", { outcome: { ranOutOf: "time" } })).reason).toBe(
    "The agent ran out of time.",
  );
  const outcome = { deniedWrites: [".claude.json"] };
  expect(await act(":", { outcome })).toMatchObject({
    status: "error",
    reason: expect.stringContaining(".claude.json"),
  });
  expect((await act("touch done.txt", { outcome })).status).toBe("passed");
  expect((await act('rm -rf "$PWD"')).status).toBe("failed");
});

test("hidden files exist only for verification, and are never written through a link", async () => {
  const elsewhere = makeFolder();
  const files = { "app/secret/checks/go.sh": "test -f done.txt" };
  const { act, proof } = await prepareWith({
    run: "sh checks/go.sh",
    files,
    verifier: { hidden: "app/secret" },
  });
  expect(proof.status).toBe("unproven");
  expect(await act(`ls; ln -s ${elsewhere} checks; touch done.txt`)).toMatchObject({
    status: "passed",
    said: "README.md",
  });
  expect(readdirSync(elsewhere)).toEqual([]);
  expect((await act("mkdir checks; touch checks/go.sh")).status).toBe("failed");
});

test("a fixture that is the project's folder leaves out the answer key", async () => {
  const files = {
    ".env": "A=1",
    ".pickled/run": "",
    "last.json": '{"receiptVersion":1, "kind": "builds"}',
  };
  const settings = { workspace: { path: "." }, files, patch: creating("done.txt", "1") };
  expect((await attempt(settings, "LC_ALL=C ls -A")).said).toBe(".git\napp");
});

test("commands see no key, .env value or git setting", async () => {
  const home = makeFolder({
    ".gitconfig": "[core]\nhooksPath = ~/hooks\n",
    "hooks/pre-commit": "#!/bin/sh\nexit 1\n",
  });
  const env = {
    HOME: home,
    OPENAI_API_KEY: "sk-canary-1",
    ALIAS: "sk-canary-1",
    BOTH: "canary-2",
    GIT_DIR: "/canary",
  };
  const settings = {
    env,
    files: { ".env": "BOTH=canary-2\nONLY=canary-3" },
    workspace: { setup: ["env > seen"] },
  };
  const made = await makeBuild({ ...settings, run: "cat seen; env; test -f done.txt" });
  const { commands } = await (await prepare(made)).act(
    "touch done.txt; git add -A; git commit -qm work",
  );
  expect(commands[0].stdout).not.toContain("canary");
});

test("set-up can pack and install the unreleased product, without the answer key", async () => {
  const files = {
    "package.json": '{"name":"acme","version":"1.0.0"}',
    "index.js": "exports.n = 3",
    "hidden/a.js": "1",
    ".env.local": "A=1",
    "prod.env": "A=1",
    "out.txt": '{"receiptVersion": 1, "kind": "builds"}',
  };
  const { act, proof } = await prepareWith({
    files,
    env: { npm_config_cache: makeFolder() },
    fixture: { "package.json": "{}" },
    workspace: { setup: ['npm install --offline "./$(npm pack --silent "$PICKLED_PROJECT_DIR")"'] },
    run: "grep 3 done.txt",
    verifier: { hidden: "hidden" },
    patch: creating("done.txt", "3"),
  });
  const { status, said } = await act(`node -p 'require("acme").n' > done.txt; tar tzf *.tgz`);
  expect([proof.status, status]).toEqual(["proven", "passed"]);
  expect(said.replaceAll("package/", "").split("\n").sort()).toEqual([
    "app/README.md",
    "app/package.json",
    "index.js",
    "package.json",
  ]);
});

test("a tarball that set-up makes of the answer key breaks the build", async () => {
  const dir = makeFolder();
  const workspace = { setup: [`tar czf all.tgz -C '${dir}' .`] };
  expect((await prepareWith({ dir, workspace })).proof).toMatchObject({
    status: "broken",
    reason: expect.stringContaining("answer key to all.tgz"),
  });
});

test("saved work is verified again with no agent, in another place", async () => {
  const made = await makeBuild({ run: 'test -f "$(cat here)/done.txt" && ! test -f README.md' });
  const kept = join(makeFolder(), "work");
  const copy = async (from, to) => existsSync(from) && cpSync(from, to, { recursive: true });
  const workStore = { save: (from) => copy(from, kept), restore: (to) => copy(kept, to) };
  const options = { workStore, outcome: { record: { cost: 1 } } };
  const first = await (await prepare(made)).act(
    "touch done.txt; pwd > here; rm README.md",
    options,
  );
  const again = await (await prepare(made)).act("echo paid", options);
  expect(again).toMatchObject({
    status: "passed",
    said: undefined,
    record: { cost: 1 },
    diff: first.diff,
  });
});

test("set-up runs once, and a large workspace is as new for every attempt", async () => {
  const log = join(makeFolder(), "log");
  const packages = Object.fromEntries(
    Array.from({ length: 600 }, (_, index) => [`p${index % 9}/${index}.js`, `${index}`]),
  );
  const settings = { fixture: under("node_modules", packages), patch: creating("done.txt", "1") };
  const { act } = await prepareWith({ ...settings, workspace: { setup: [`echo once >> ${log}`] } });
  const look =
    "find . -type f -exec cksum {} + | sort | cksum; find . | wc -l; ls -ld node_modules/p3 | cut -c1-10";
  const damage =
    "rm -r node_modules/p1; echo 9 > node_modules/p2/2.js; chmod 500 node_modules/p3; rm README.md; mkdir -p README.md/a";
  const script = `${look}; ${damage}; touch done.txt; git add -A; git commit -qm work`;
  const results = [
    await act(script),
    await act(script),
    ...(await Promise.all([act(script), act(script)])),
  ];
  expect(results.map(({ status }) => status)).toEqual(Array(4).fill("passed"));
  expect(new Set(results.map(({ said }) => said)).size).toBe(1);
  expect(readFileSync(log, "utf8")).toBe("once\n");
});

test.each([
  ['ln -s "$PWD/README.md" here', "grep more here"],
  ['echo "$PWD" > here', 'grep more "$(cat here)/README.md"'],
  ["echo 1 > ../beside", "grep more README.md ../beside | grep -q more && test -f ../beside"],
])("a set-up that holds its own place is right in every copy: %s", async (line, run) => {
  const { act, proof } = await prepareWith({ run, workspace: { setup: [line] } });
  expect(proof.warnings).toHaveLength(line.includes("beside") ? 1 : 0);
  expect((await act("echo more >> README.md")).status).toBe("passed");
  expect((await act("touch other")).status).toBe("failed");
});

test("a large set-up that holds its own place is right in every copy", async () => {
  const setup = [
    'mkdir -p node_modules/a; cd node_modules/a; seq 600 | xargs touch; echo "$PWD" > here',
  ];
  const run = 'test -f done.txt && test "$(cat node_modules/a/here)" = "$PWD/node_modules/a"';
  const { act } = await prepareWith({ run, workspace: { setup } });
  const results = await Promise.all([act("sleep 0.3; touch done.txt"), act("touch done.txt")]);
  expect(results.map(({ status }) => status)).toEqual(["passed", "passed"]);
});

test("only a failed attempt is kept", async () => {
  const { act, dispose } = await prepareWith();
  const [failed, passed] = [
    await act("touch a", { keepOnFailure: true }),
    await act("touch done.txt", { keepOnFailure: true }),
  ];
  onTestFinished(() => rmSync(dirname(failed.keptAt), { recursive: true }));
  await dispose();
  expect([existsSync(join(failed.keptAt, "a")), passed.keptAt, existsSync(passed.cwd)]).toEqual([
    true,
    undefined,
    false,
  ]);
});

test("an aborted attempt is no verdict, and leaves nothing", async () => {
  const controller = new AbortController();
  const prepared = await prepareWith({}, { signal: controller.signal });
  let workspace = "";
  const runAgent = async ({ cwd }) => {
    workspace = cwd;
    controller.abort(new Error("stop"));
    return {};
  };
  await expect(prepared.attempt({ runAgent })).rejects.toThrow("stop");
  expect(existsSync(workspace)).toBe(false);
  await expect(
    prepareWith({ workspace: { setup: ["sleep 60"] } }, { signal: AbortSignal.timeout(300) }),
  ).rejects.toThrow(/timeout/);
});

test("a fixture from a read-only store can be edited", async () => {
  const made = await makeBuild({ run: "grep more README.md" });
  chmodSync(join(made.app, "README.md"), 0o444);
  expect((await (await prepare(made)).act("ls -l README.md; echo more >> README.md")).said).toMatch(
    /^-rw/,
  );
});
