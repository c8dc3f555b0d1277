# Free: no key and no model call, so it is safe on pull requests from forks.
name: Pickled (free checks)
on: pull_request
permissions:
  contents: read

jobs:
  pickled:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # audit finds moved files in the history
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: OWNER/pickled@COMMIT
        with:
          install-agents: false
          args: --plan --questions-max-cells 200 --builds-max-cells 20
      - run: pickled audit
      - run: pickled test
      - run: pickled build --verify-only
