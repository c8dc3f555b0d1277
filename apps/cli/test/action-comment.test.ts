import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { findProgram } from "@pickled/system/internal";
import { git, makeFolder, makeRepository, pickledBin, writeFiles } from "@pickled/testkit";
import { expect, onTestFinished, test } from "vitest";
import { RIGHT, suiteConfig } from "./support/suite.ts";

const action = join(import.meta.dirname, "../../../action");
const hasGh = findProgram("gh", process.env.PATH) !== undefined;
const bot = { login: "github-actions[bot]", type: "Bot" };

/** GitHub's comments API on a socket of its own, one comment to a page. */
async function startGitHub(socket) {
  const github = { comments: [], isReadOnly: false };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, "http://api.github.localhost");
    const reply = (status, body, headers) =>
      response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify(body));
    // A reply before the request is read would break gh's pipe, now and then.
    const sent = await text(request);
    if (url.pathname === "/user" || (github.isReadOnly && request.method !== "GET"))
      return reply(403, { message: "Resource not accessible by integration" });
    if (request.method === "GET") {
      const page = Number(url.searchParams.get("page") ?? 1);
      url.searchParams.set("page", String(page + 1));
      const next = page < github.comments.length ? { link: `<${url}>; rel="next"` } : {};
      return reply(200, github.comments.slice(page - 1, page), next);
    }
    const { body } = JSON.parse(sent);
    const edited = github.comments.find(({ id }) => url.pathname.endsWith(`/comments/${id}`));
    if (edited) edited.body = body;
    else github.comments.push({ id: github.comments.length + 1, user: bot, body });
    reply(200, {});
  });
  await once(server.listen(socket), "listening");
  onTestFinished(() => server.close());
  return github;
}

test.runIf(hasGh)("the Action keeps one comment up to date, and a fork only warns", async () => {
  const agents = { search: { provider: "keyword" } };
  const sources = { readme: { codebase: "*.md" } };
  const config = suiteConfig({ count: 1, contexts: ["handed"], agents, sources });
  const page = `To start: ${RIGHT}`;
  const cwd = makeRepository({ "pickled.yml": JSON.stringify(config), "a.md": page, "b.md": "B" });
  const temp = makeFolder({
    "event.json": '{ "pull_request": { "number": 7 } }',
    "bin/pickled": `#!/bin/sh\nexec "${process.execPath}" "${pickledBin}" "$@"\n`,
  });
  writeFiles(temp, { "gh/config.yml": `version: "1"\nhttp_unix_socket: ${temp}/socket\n` });
  const github = await startGitHub(join(temp, "socket"));
  const env = {
    PATH: `${temp}/bin:${process.env.PATH}`,
    HOME: temp,
    GH_CONFIG_DIR: join(temp, "gh"),
    GH_TOKEN: "dummy",
    GH_TELEMETRY: "false",
    GH_NO_UPDATE_NOTIFIER: "1",
    GITHUB_SERVER_URL: "http://github.localhost",
    GITHUB_REPOSITORY: "acme/docs",
    GITHUB_EVENT_PATH: join(temp, "event.json"),
    GITHUB_STEP_SUMMARY: join(temp, "summary.md"),
    RUNNER_TEMP: temp,
    PICKLED_PATH: ".",
    PICKLED_ARGS: "--questions --agent search --base HEAD",
  };
  const start = (program, script) =>
    promisify(execFile)(program, [join(action, script)], { cwd, env });
  async function runJob() {
    const { code = 0 } = await start("bash", "run.sh").catch((error) => error);
    return { code, said: (await start(process.execPath, "comment.mjs")).stdout };
  }

  git(cwd, "rm", "--quiet", "a.md");
  expect(await runJob()).toEqual({ code: 1, said: "" });
  expect(github.comments).toMatchObject([{ body: expect.stringContaining("a.md") }]);
  expect(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8")).toContain("a.md");

  const copy = { id: 9, user: { login: "someone", type: "User" }, body: github.comments[0].body };
  github.comments.unshift({ ...copy });
  writeFiles(cwd, { "a.md": page });
  expect(await runJob()).toEqual({ code: 0, said: "" });
  expect(github.comments).toMatchObject([copy, { body: expect.stringContaining("no regression") }]);

  writeFiles(cwd, { "pickled.yml": "schemaVersion: 2" });
  expect((await runJob()).code).toBe(2);
  expect(github.comments[1].body).toContain("did not run");

  github.isReadOnly = true;
  expect((await runJob()).said).toMatch(/^::warning::.*not accessible/);
});
