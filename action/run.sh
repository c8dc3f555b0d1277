#!/usr/bin/env bash
set -euo pipefail

# Split into words without evaluating them: an input may hold text from a pull request.
read -ra flags <<<"${PICKLED_ARGS//$'\n'/ }"
# A building agent runs beside the job's keys, so it is confined unless the workflow says otherwise.
[[ " ${flags[*]-} " =~ \ --sandbox[\ =] ]] || flags+=(--sandbox require)

# A step's own summary cannot be read by the next, which may post it as a comment.
summary="${RUNNER_TEMP:-${TMPDIR:-/tmp}}/pickled-summary.md"
: >"$summary"
trap 'cat "$summary" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"' EXIT
GITHUB_STEP_SUMMARY="$summary" pickled ci "$PICKLED_PATH" "${flags[@]}"
