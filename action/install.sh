#!/usr/bin/env bash
# Builds the Pickled that this action came with, and installs what the project's config needs beside it.
set -euo pipefail

tools="$RUNNER_TEMP/pickled"
mkdir -p "$tools/bin"
rm -f "$RUNNER_TEMP/pickled-summary.md"
(cd "$GITHUB_ACTION_PATH" && npx -y pnpm@12 install --frozen-lockfile && npx -y pnpm@12 run build:cli)
ln -sf "$GITHUB_ACTION_PATH/apps/cli/dist/pickled.js" "$tools/bin/pickled"
echo "$tools/bin" >>"$GITHUB_PATH"
[ "$INSTALL_AGENTS" = true ] || exit 0

# A plan needs no key, and its receipts name every provider that a task uses.
GITHUB_STEP_SUMMARY='' "$tools/bin/pickled" ci "$PICKLED_PATH" --plan --report-dir "$tools/plan" >/dev/null
wanted=$(node "$GITHUB_ACTION_PATH/action/agent-packages.mjs" "$tools/plan")
if [ -n "$wanted" ]; then
  read -ra packages <<<"$wanted"
  npm install --global --prefix "$tools" "${packages[@]}"
fi

if [ -f "$tools/plan/builds.json" ] && [ "$RUNNER_OS" = Linux ]; then
  command -v bwrap >/dev/null || (sudo apt-get update -qq && sudo apt-get install -y -qq bubblewrap) ||
    echo "::warning::bubblewrap could not be installed, so no build can run."
  # From Ubuntu 24.04 on, AppArmor denies bubblewrap its user namespace.
  if [ "$(sysctl -n kernel.apparmor_restrict_unprivileged_userns 2>/dev/null)" = 1 ]; then
    sudo sysctl -qw kernel.apparmor_restrict_unprivileged_userns=0 ||
      echo "::warning::AppArmor's limit on user namespaces could not be lifted, so no build can run."
  fi
fi
