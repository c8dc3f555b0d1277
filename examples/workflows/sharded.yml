# Paid: four machines share the questions. Re-running a failed job resumes its shard.
name: Pickled (sharded)
on: workflow_dispatch
permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: actions/cache/restore@v4
        with:
          path: .pickled
          key: pickled-shard-${{ github.run_id }}-${{ matrix.shard }}-${{ github.run_attempt }}
          restore-keys: pickled-shard-${{ github.run_id }}-${{ matrix.shard }}-
      - uses: OWNER/pickled@COMMIT
        with:
          args: --questions --shard ${{ matrix.shard }}/4 --resume --max-cost 20
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: .pickled
          key: pickled-shard-${{ github.run_id }}-${{ matrix.shard }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: pickled-reports/questions.json
          overwrite: true

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: OWNER/pickled@COMMIT
        with:
          install-only: true
          install-agents: false
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
      - run: pickled merge shard-*/questions.json --output questions.json
      - if: ${{ !cancelled() }}
        run: pickled report questions.json --format markdown >>"$GITHUB_STEP_SUMMARY"
