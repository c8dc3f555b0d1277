# Paid: asks real agents afresh each week, which shows a model's drift, and compares with the last run that passed.
name: Pickled (paid run)
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
    inputs:
      new-baseline:
        description: Compare with nothing, and make this run the baseline
        type: boolean
permissions:
  contents: read
  actions: read # to download the baseline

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
          package-manager-cache: false
      # A job that is run again goes on from the answers that it has paid for.
      - uses: actions/cache/restore@v4
        with:
          path: .pickled
          key: pickled-journal-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: pickled-journal-${{ github.run_id }}-
      # On the first run the folder stays empty, and nothing is compared.
      - run: mkdir baseline
      - name: Download the receipts of the last run that passed
        if: ${{ !inputs.new-baseline }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          last=$(gh run list --workflow "$GITHUB_WORKFLOW" --branch "$GITHUB_REF_NAME" --status success \
            --limit 1 --json databaseId --jq '.[].databaseId')
          [ -z "$last" ] || gh run download "$last" --name pickled-reports --dir baseline
      - uses: OWNER/pickled@COMMIT
        with:
          args: --resume --max-cost 10 --baseline baseline
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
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
          retention-days: 90
          overwrite: true
