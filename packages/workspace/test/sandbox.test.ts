import { existsSync } from "node:fs";
import { join } from "node:path";
import { git, makeFolder, makeRepository } from "@pickled/testkit";
import { expect, test } from "vitest";
import { resolveSandbox } from "../src/index.ts";
import { bubblewrap, creating, hasBubblewrap, makeBuild, prepare, prepareWith } from "./support.ts";

test("without a working bubblewrap, auto says why and require refuses", async () => {
  for (const PATH of [makeFolder(), makeFolder({ bwrap: "#!/bin/sh\nexit 1\n" })]) {
    expect(await resolveSandbox({ mode: "auto", env: { PATH } })).toMatchObject({
      applied: "none",
      reason: expect.any(String),
    });
    await expect(resolveSandbox({ mode: "require", env: { PATH } })).rejects.toThrow(
      /require cannot be met: bubblewrap/,
    );
  }
});

test.runIf(hasBubblewrap)(
  "the answer key is unreadable and the project read-only, also in a worktree",
  async () => {
    const main = makeRepository({ "site/solution.patch": "canary" });
    const worktree = join(makeFolder(), "tree");
    git(main, "worktree", "add", "--quiet", worktree);
    const dir = join(worktree, "site");
    const files = {
      ".env": "A=canary",
      ".pickled/run": "canary",
      "hidden/a": "canary",
      "home/login": "me",
      "open.txt": "open",
    };
    const settings = {
      dir,
      files,
      goal: "canary",
      patch: creating("done.txt", "canary"),
      verifier: { hidden: "hidden" },
    };
    const made = await makeBuild({ ...settings, env: { HOME: join(dir, "home") } });
    const { act } = await prepare(made, { sandbox: bubblewrap });
    const result = await act(`
    grep -rs canary ${worktree} ${main} || true
    for repo in ${dir} ${main}; do git -C $repo log --oneline 2>/dev/null || true; done
    touch ${dir}/new ${dir}/app/new 2>/dev/null || true
    cat ${dir}/open.txt ~/login; ls ../.. | wc -l; touch ~/state done.txt`);
    expect(result).toMatchObject({ status: "passed", said: "openme1" });
    expect(["new", "app/new", "home/state"].map((path) => existsSync(join(dir, path)))).toEqual([
      false,
      false,
      true,
    ]);
  },
);

test.each(hasBubblewrap ? [bubblewrap, { applied: "none" }] : [{ applied: "none" }])(
  "with sandbox $applied, a missing program is a start error and `writable` is honoured",
  async (sandbox) => {
    const made = await makeBuild({ files: { "agent.sh": "#!/no/such/shell\n", "state/a": "" } });
    const results = [];
    const runAgent = async ({ cwd, launch }) => {
      const spec = { args: [], cwd, env: made.project.env, writable: [join(made.dir, "state")] };
      for (const program of ["no-such-agent", join(made.dir, "agent.sh")])
        results.push(await launch({ ...spec, program }));
      results.push(await launch({ ...spec, program: "touch", args: [join(made.dir, "state/b")] }));
      return {};
    };
    await (await prepare(made, { sandbox })).attempt({ runAgent });
    expect(results.map(({ startError, exitCode }) => startError ?? exitCode)).toEqual([
      "ENOENT",
      "ENOENT",
      0,
    ]);
  },
);

test.runIf(hasBubblewrap)("nothing outlives a sandboxed agent", async () => {
  const { act } = await prepareWith({ run: "sleep 1; test -f done.txt" }, { sandbox: bubblewrap });
  const result = await act(
    `touch a; (env -i setsid /bin/sh -c 'sleep 0.8; touch done.txt' >/dev/null 2>&1 &)`,
  );
  expect(result.status).toBe("failed");
});
