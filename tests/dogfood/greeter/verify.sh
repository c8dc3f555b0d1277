#!/bin/sh
# The config must load, have examples of both kinds, and hold up against the README.
set -e
report=$(node "$PICKLED_PROJECT_DIR/apps/cli/dist/pickled.js" test --strict --json)
echo "$report" | grep -q '"expected": "pass"'
echo "$report" | grep -q '"expected": "fail"'
