# Written by `gatebook workflows`, which overwrites any change.
# The single writer. Every run drains all open pull requests, so a run that is dropped loses nothing.
name: Gatebook write

# A fork's own run has no secrets, so `workflow_run` wakes this one. Nothing of that run is read: no artifact, no ref.
on: # zizmor: ignore[dangerous-triggers]
  workflow_run:
    workflows: [Gatebook check, Gatebook batch]
    types: [completed]
  push:
    branches: [main]
  schedule:
    - cron: "23 */6 * * *"
  workflow_dispatch:
    inputs:
      admit:
        description: "admit: the whole id of a pull request's head, to land it with an owner's rights"
        required: false

permissions: {}

# A run that waits is dropped for a later one. An admission must not be, and writers that overlap are safe.
concurrency:
  group: gatebook-write-${{ inputs.admit }}
  cancel-in-progress: false

jobs:
  replay:
    name: Replay
    if: github.event.workflow_run.conclusion != 'skipped'
    runs-on: ${{ vars.GATEBOOK_RUNNER || 'ubuntu-24.04' }}
    timeout-minutes: 120
    permissions:
      contents: read
      pull-requests: read # to list them
    outputs:
      artifact: ${{ steps.results.outputs.artifact-id }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: true # to fetch the pull requests
      - uses: ./.github/gatebook
        with:
          sandbox: "true"
      - name: Run the anchors in the sandbox
        env:
          GITHUB_TOKEN: ${{ github.token }}
          ADMIT: ${{ inputs.admit }}
        run: |
          "$RUNNER_TEMP/gatebook" job replay --folder "$RUNNER_TEMP/artifacts" --admit="$ADMIT"
      - id: results
        uses: actions/upload-artifact@v7
        with:
          name: replays
          path: ${{ runner.temp }}/artifacts/replays
          overwrite: true
          retention-days: 1

  reduce:
    name: Reduce
    needs: replay
    # If the replay job failed, what needs no replay still lands.
    if: ${{ !cancelled() && needs.replay.result != 'skipped' }}
    runs-on: ${{ vars.GATEBOOK_RUNNER || 'ubuntu-24.04' }}
    timeout-minutes: 60
    environment: gatebook-ledger
    permissions:
      contents: write # to push
      pull-requests: write # to answer
      issues: write # to keep the owners' queue in one issue
    outputs:
      commit: ${{ steps.reduce.outputs.commit }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          ssh-key: ${{ secrets.GATEBOOK_DEPLOY_KEY }} # needed only for a protected branch
          persist-credentials: true # to push
      - uses: ./.github/gatebook
        with:
          site: "false"
      - if: needs.replay.outputs.artifact != ''
        uses: actions/download-artifact@v8
        with:
          artifact-ids: ${{ needs.replay.outputs.artifact }}
          path: ${{ runner.temp }}/artifacts/replays
          merge-multiple: true
      - id: reduce
        name: Land and answer, running no submitted code
        env:
          GATEBOOK_KEY: ${{ secrets.GATEBOOK_KEY }}
          GATEBOOK_EMBEDDER_KEY: ${{ secrets.GATEBOOK_EMBEDDER_KEY }}
          GITHUB_TOKEN: ${{ github.token }}
          ADMIT: ${{ inputs.admit }}
        run: |
          "$RUNNER_TEMP/gatebook" job reduce --folder "$RUNNER_TEMP/artifacts" --admit="$ADMIT"

  # It is chained, since a push with the workflow's token starts no workflow.
  publish:
    name: Publish
    needs: reduce
    if: ${{ !cancelled() && needs.reduce.outputs.commit != '' && vars.GATEBOOK_PAGES != 'off' }}
    runs-on: ${{ vars.GATEBOOK_RUNNER || 'ubuntu-24.04' }}
    timeout-minutes: 30
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    permissions:
      contents: read
      pages: write # to deploy
      id-token: write # to prove to Pages where the deployment comes from
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ needs.reduce.outputs.commit }}
          persist-credentials: false
      - uses: ./.github/gatebook
      - name: Build the dashboard
        env:
          BASE: ${{ vars.GATEBOOK_BASE }}
        run: |
          name=${GITHUB_REPOSITORY#*/}
          case $name in *.github.io) name= ;; esac
          host=
          if [ "$GITHUB_SERVER_URL" = https://github.com ]; then host=https://$GITHUB_REPOSITORY_OWNER.github.io; fi
          "$RUNNER_TEMP/gatebook" verify
          "$RUNNER_TEMP/gatebook" site --out "$RUNNER_TEMP/site" --base "${BASE:-$host/$name}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
          include-hidden-files: true
      - id: deploy
        uses: actions/deploy-pages@v5
