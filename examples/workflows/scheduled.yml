# Paid: asks real agents each week, pays only for what changed, and compares with the last run that passed.
name: Pickled (paid run)
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  pickled:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache/restore@v4
        with:
          path: .pickled
          key: pickled-journal-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: pickled-journal-
      - uses: actions/cache/restore@v4
        with:
          path: pickled-reports
          key: pickled-baseline-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: pickled-baseline-
      # On the first run the folder is empty, and nothing is compared.
      - run: mkdir -p pickled-reports && mv pickled-reports baseline
      - uses: OWNER/pickled@COMMIT
        with:
          args: --reuse --max-cost 10 --baseline baseline
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
      - uses: actions/cache/save@v4
        with:
          path: pickled-reports
          key: pickled-baseline-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/cache/save@v4
        with:
          path: .pickled
          key: pickled-journal-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: pickled-reports
          path: pickled-reports
