#!/usr/bin/env bash
set -euo pipefail

# Split into words without evaluating them: an input may hold text from a pull request.
read -ra flags <<<"${PICKLED_ARGS//$'\n'/ }"
exec pickled ci "$PICKLED_PATH" ${flags[@]+"${flags[@]}"}
