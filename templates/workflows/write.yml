# Written by `gatebook workflows`, which overwrites any change.
# The single writer. Every run drains all open pull requests, so a run that is dropped loses nothing.
name: Gatebook write

# A fork's own run has no secrets, so `workflow_run` wakes this one. Nothing of that run is read: no artifact, no ref.
on: # zizmor: ignore[dangerous-triggers]
  workflow_run:
    workflows: [Gatebook check, Gatebook batch, Gatebook schedule]
    types: [completed]
  push:
    branches: [main]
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

  # A push with the workflow's token starts no workflow, but a dispatch does.
  dispatch:
    name: Start the publisher
    needs: reduce
    if: ${{ !cancelled() && needs.reduce.outputs.commit != '' && vars.GATEBOOK_PAGES != 'off' }}
    runs-on: ${{ vars.GATEBOOK_RUNNER || 'ubuntu-24.04' }}
    timeout-minutes: 5
    permissions:
      actions: write # to start a workflow
    steps:
      - name: Run "Gatebook publish" on the branch as it now stands
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          curl --fail --silent --show-error --retry 3 \
            --header "Authorization: Bearer $GITHUB_TOKEN" --header "Content-Type: application/json" \
            --data "{\"ref\": \"$GITHUB_REF\"}" \
            "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/actions/workflows/gatebook-publish.yml/dispatches"
