# Free: no key and no model call, so it is safe on pull requests from forks.
name: Pickled (free checks)
on: pull_request
permissions:
  contents: read
  pull-requests: write # for the comment. A fork's token can only read, so its results are in the job summary
concurrency:
  group: pickled-${{ github.ref }}
  cancel-in-progress: true

jobs:
  pickled:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # --base and audit read the history
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      # HEAD is the pull request merged into its target, so HEAD^1 is the target.
      # `search` is the config's agent with `provider: keyword`.
      - uses: OWNER/pickled@COMMIT
        with:
          install-agents: false
          args: --questions --agent search --base HEAD^1
          comment: true
      - if: ${{ !cancelled() }}
        run: pickled audit
      - if: ${{ !cancelled() }}
        run: pickled test
      - if: ${{ !cancelled() }}
        run: pickled build --verify-only
