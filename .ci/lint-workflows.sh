#!/usr/bin/env bash
# Runs actionlint on the documented workflows, pointed at this repository's action so that its inputs are checked too.
set -euo pipefail
cd "$(dirname "$0")/.."

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
git init --quiet "$project"
mkdir -p "$project/.github/workflows" "$project/pickled"
cp action.yml "$project/pickled/"
for workflow in examples/workflows/*.yml; do
  sed 's|OWNER/pickled@COMMIT|./pickled|' "$workflow" >"$project/.github/workflows/$(basename "$workflow")"
done
cd "$project"
actionlint
echo "actionlint: no findings"
