#!/usr/bin/env bash
# Installs Pickled in each way that the docs offer, and uses it outside the checkout. It needs bun, and `pnpm build`.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r examples/tiny-retry "$scratch/my project"

checks_example() {
  (cd "$scratch/my project" && "$@" check >"$scratch/report" 2>"$scratch/log") || { cat "$scratch/log"; exit 1; }
  grep -q "Well grounded 1/1" "$scratch/report"
  echo "ok: $* check"
}

npx -y pnpm@12 --filter @pickled/cli --filter @pickled/scoring pack --pack-destination "$scratch" >/dev/null

npm install --global --prefix "$scratch/packed" "$scratch"/pickled-cli-*.tgz
checks_example "$scratch/packed/bin/pickled"
checks_example bun "$scratch/packed/bin/pickled"
mkdir "$scratch/new"
"$scratch/packed/bin/pickled" init "$scratch/new" --provider keyword >/dev/null
"$scratch/packed/bin/pickled" test "$scratch/new" --strict

(cd "$scratch" && npm install --global --prefix "$scratch/from-git" --install-links "git+file://$checkout")
checks_example "$scratch/from-git/bin/pickled"

mkdir "$scratch/action"
git archive HEAD | tar -x -C "$scratch/action"
GITHUB_ACTION_PATH="$scratch/action" GITHUB_PATH="$scratch/github-path" RUNNER_TEMP="$scratch" RUNNER_OS=Linux \
  PICKLED_PATH="$scratch/my project" INSTALL_AGENTS=true bash action/install.sh >"$scratch/log" 2>&1 ||
  { cat "$scratch/log"; exit 1; }
action_bin=$(cat "$scratch/github-path")
test -x "$action_bin/claude" -a -x "$action_bin/codex"
PATH="$action_bin:$PATH" PICKLED_PATH="$scratch/my project" GITHUB_STEP_SUMMARY="$scratch/summary.md" \
  PICKLED_ARGS="--questions --report-dir $scratch/reports" bash action/run.sh >/dev/null 2>&1
test -s "$scratch/summary.md" -a -s "$scratch/reports/questions.json"
echo "ok: the GitHub Action's scripts"

PICKLED_TEST_BUILT=1 node_modules/.bin/vitest run apps/cli/test/readmes.test.ts

mkdir "$scratch/consumer"
cd "$scratch/consumer"
echo '{ "type": "module" }' >package.json
npm install "$scratch"/pickled-scoring-*.tgz
cat >use.ts <<'TS'
import { scoreAnswer, type Verdict } from "@pickled/scoring";

const facts = { install: { match: { allOf: ["npm install acme"] } } };
const verdict: Verdict = scoreAnswer({ answer: "Run npm install acme.", facts, misstatements: {} }).verdict;
// @ts-expect-error With its types missing, this would compile.
export const wrong: number = verdict;
if (verdict !== "YES") throw new Error(`Expected YES, got ${verdict}`);
TS
"$checkout/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.ts
node use.js
echo "ok: @pickled/scoring imports with its types"
