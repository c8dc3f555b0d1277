name: Pickled
description: Installs Pickled and the agent CLIs that your config uses, then runs `pickled ci`.

inputs:
  path:
    description: The project's folder, or its config file.
    default: .
  args:
    description: Flags for `pickled ci`, separated by white space.
    default: ""
  comment:
    description: "Set to true to keep one comment with the results on the pull request. It needs `pull-requests: write`."
    default: "false"
  github-token:
    description: The token that writes the comment.
    default: ${{ github.token }}
  install-only:
    description: Set to true to only put `pickled` and the agent CLIs on PATH for later steps.
    default: "false"
  install-agents:
    description: Set to false in a job that calls no agent.
    default: "true"
  claude-code-version:
    description: The Claude Code version to install. Defaults to the one that Pickled is tested with.
    default: ""
  codex-version:
    description: The Codex version to install. Defaults to the one that Pickled is tested with.
    default: ""

runs:
  using: composite
  steps:
    - name: Install Pickled
      shell: bash
      env:
        PICKLED_PATH: ${{ inputs.path }}
        INSTALL_AGENTS: ${{ inputs.install-agents }}
        CLAUDE_CODE_VERSION: ${{ inputs.claude-code-version }}
        CODEX_VERSION: ${{ inputs.codex-version }}
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
    - name: Run pickled ci
      if: inputs.install-only != 'true'
      shell: bash
      env:
        PICKLED_PATH: ${{ inputs.path }}
        PICKLED_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"
    # A step of its own, so that no agent or verifier runs beside the token.
    - name: Comment on the pull request
      if: ${{ !cancelled() && inputs.comment == 'true' && inputs.install-only != 'true' }}
      shell: bash
      env:
        PICKLED_PATH: ${{ inputs.path }}
        GH_TOKEN: ${{ inputs.github-token }}
      run: node "$GITHUB_ACTION_PATH/action/comment.mjs"
