#!/usr/bin/env bash
set -euo pipefail

# Split into words without evaluating them: an input may hold text from a pull request.
read -ra flags <<<"${PICKLED_ARGS//$'\n'/ }"
# A building agent runs beside the job's keys, so it is confined unless the workflow says otherwise.
[[ " ${flags[*]-} " =~ \ --sandbox[\ =] ]] || flags+=(--sandbox require)
exec pickled ci "$PICKLED_PATH" "${flags[@]}"
