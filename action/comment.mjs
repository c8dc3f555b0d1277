// Keeps one comment on the pull request up to date with this job's summary.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** GitHub refuses a comment of over 65,536 characters. */
const MAX_SUMMARY = 64_000;

const { env } = process;
const number = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")).pull_request?.number;
const issues = `repos/${env.GITHUB_REPOSITORY}/issues`;
const key = Buffer.from(`${env.GITHUB_WORKFLOW} ${env.GITHUB_JOB} ${env.PICKLED_PATH}`);
const mark = `<!-- Written by Pickled for ${key.toString("base64")} -->`;

function callApi(args, input) {
  return execFileSync("gh", ["api", ...args], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: "pipe",
    env: {
      GH_HOST: new URL(env.GITHUB_SERVER_URL).host,
      GH_ENTERPRISE_TOKEN: env.GH_TOKEN,
      ...env,
    },
  });
}

function writeBody() {
  const path = join(env.RUNNER_TEMP, "pickled-summary.md");
  const summary = existsSync(path) ? readFileSync(path, "utf8").trim() : "";
  // An earlier verdict must not stand for a commit that was never measured.
  const shown = summary || "## Pickled did not run\n\nSee the job's log.";
  const cut =
    shown.length > MAX_SUMMARY ? `${shown.slice(0, MAX_SUMMARY).toWellFormed()}\n\n…` : shown;
  const run = `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/actions/runs/${env.GITHUB_RUN_ID}`;
  return `${mark}\n${cut}\n\n[The job](${run}) has the whole summary.\n`;
}

/** A job's own token cannot ask who it is, and writes as a bot. */
function identifyAuthor() {
  try {
    return callApi(["user", "--jq", ".login"]).trim();
  } catch {
    return undefined;
  }
}

/** Anyone can copy the mark, so the author must fit too. */
function findComment() {
  const listing = callApi([
    "--paginate",
    `${issues}/${number}/comments?per_page=100`,
    "--jq",
    ".[]",
  ]);
  const comments = listing
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const marked = comments.filter(({ body }) => body?.startsWith(mark));
  const author = marked.length > 0 ? identifyAuthor() : undefined;
  return marked.find(({ user }) => (author ? user?.login === author : user?.type === "Bot"));
}

if (number === undefined) {
  console.log("This event has no pull request, so there is nothing to comment on.");
} else {
  try {
    const own = findComment();
    const target = own
      ? ["PATCH", `${issues}/comments/${own.id}`]
      : ["POST", `${issues}/${number}/comments`];
    callApi(["--method", ...target, "--input", "-"], JSON.stringify({ body: writeBody() }));
  } catch (error) {
    const why = (error.stderr || error.message).replace(/\s+/g, " ").trim();
    console.log(
      "::warning::The results are only in the job summary, " +
        `as the comment could not be written (${why}). ` +
        'The job needs gh and "pull-requests: write", which a fork\'s pull request never has.',
    );
  }
}
