# Written by `gatebook workflows`, which overwrites any change.
# One batch of shifts, a job to a cell. It is off until the variable GATEBOOK_BATCH is `on`: it spends money on models,
# and GitHub's terms limit what its hosted runners may be used for.
name: Gatebook batch

on:
  schedule:
    - cron: "41 */4 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: gatebook-batch
  cancel-in-progress: false

jobs:
  plan:
    name: Plan
    if: vars.GATEBOOK_BATCH == 'on'
    runs-on: ${{ vars.GATEBOOK_RUNNER || 'ubuntu-24.04' }}
    timeout-minutes: 15
    permissions:
      contents: write # to push the leases
    outputs:
      cells: ${{ steps.lease.outputs.cells }}
      commit: ${{ steps.lease.outputs.commit }}
      matrix: ${{ steps.lease.outputs.matrix }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: true # to push the leases
      - uses: ./.github/gatebook
      - id: lease
        name: Lease a batch
        env:
          ENGINES: ${{ vars.GATEBOOK_ENGINES }}
          K: ${{ vars.GATEBOOK_K }}
          MINUTES: ${{ vars.GATEBOOK_WORKER_MINUTES }}
        run: |
          "$RUNNER_TEMP/gatebook" job lease --engines="$ENGINES" --k="$K" --minutes="$MINUTES"

  work:
    name: Work ${{ matrix.cell }}
    needs: plan
    # An empty matrix would fail the run.
    if: needs.plan.outputs.cells != '0'
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    runs-on: ${{ vars.GATEBOOK_WORKER_RUNNER || 'ubuntu-24.04' }}
    timeout-minutes: ${{ matrix.minutes }}
    # Each engine has an environment, so this job is given that engine's secret and no other's.
    environment: gatebook-engine-${{ matrix.engine }}
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ needs.plan.outputs.commit }}
          persist-credentials: false
      - uses: ./.github/gatebook
        with:
          sandbox: "true"
      - name: Install the engine
        env:
          ENGINE: ${{ matrix.engine }}
        run: |
          if [ -f .github/gatebook/engines.sh ]; then bash -e .github/gatebook/engines.sh "$ENGINE"; fi
      - name: Work one shift
        env:
          GATEBOOK_ENGINE_SECRETS: ${{ secrets.GATEBOOK_ENGINE_SECRETS }}
          TICKET: ${{ matrix.ticket }}
        run: |
          "$RUNNER_TEMP/gatebook" job work --folder "$RUNNER_TEMP/artifacts" --ticket="$TICKET"
      - uses: actions/upload-artifact@v7
        with:
          name: work-${{ matrix.id }}
          # Only its own file: the uploads are merged, and another beside it could take the place of another job's.
          path: ${{ runner.temp }}/artifacts/work/work-${{ matrix.id }}.json
          overwrite: true
          retention-days: 7
      - name: Keep what the engine printed, with its secrets removed
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: output-${{ matrix.id }}
          path: ${{ runner.temp }}/artifacts/output
          if-no-files-found: ignore
          overwrite: true
          retention-days: 7

  replay:
    name: Replay
    needs: [plan, work]
    if: ${{ !cancelled() && needs.plan.result == 'success' && needs.plan.outputs.cells != '0' }}
    runs-on: ${{ vars.GATEBOOK_RUNNER || 'ubuntu-24.04' }}
    timeout-minutes: 120
    permissions:
      contents: read
      pull-requests: read # to learn whose work a commit from the merge button is
    outputs:
      artifact: ${{ steps.results.outputs.artifact-id }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: true # to fetch
      - uses: ./.github/gatebook
        with:
          sandbox: "true"
      - uses: actions/download-artifact@v8
        with:
          pattern: work-*
          path: ${{ runner.temp }}/artifacts/work
          merge-multiple: true
      - name: Run the anchors in the sandbox
        env:
          GITHUB_TOKEN: ${{ github.token }}
          MATRIX: ${{ needs.plan.outputs.matrix }}
        run: |
          "$RUNNER_TEMP/gatebook" job replay --folder "$RUNNER_TEMP/artifacts" --matrix="$MATRIX"
      - id: results
        uses: actions/upload-artifact@v7
        with:
          name: replays
          path: ${{ runner.temp }}/artifacts/replays
          overwrite: true
          retention-days: 7

  reduce:
    name: Reduce
    needs: [plan, replay]
    if: ${{ !cancelled() && needs.replay.result != 'skipped' }}
    runs-on: ${{ vars.GATEBOOK_RUNNER || 'ubuntu-24.04' }}
    timeout-minutes: 60
    environment: gatebook-ledger
    permissions:
      contents: write # to push
      pull-requests: read # to learn whose work a commit from the merge button is
      issues: write # to keep the owners' queue in one issue
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          ssh-key: ${{ secrets.GATEBOOK_DEPLOY_KEY }} # needed only for a protected branch
          persist-credentials: true # to push
      - uses: ./.github/gatebook
        with:
          site: "false"
      - uses: actions/download-artifact@v8
        with:
          pattern: work-*
          path: ${{ runner.temp }}/artifacts/work
          merge-multiple: true
      # By its id, since a worker's job could have uploaded anything under any name.
      - if: needs.replay.outputs.artifact != ''
        uses: actions/download-artifact@v8
        with:
          artifact-ids: ${{ needs.replay.outputs.artifact }}
          path: ${{ runner.temp }}/artifacts/replays
          merge-multiple: true
      - name: Land the work, running none of its code
        env:
          GATEBOOK_KEY: ${{ secrets.GATEBOOK_KEY }}
          GATEBOOK_EMBEDDER_KEY: ${{ secrets.GATEBOOK_EMBEDDER_KEY }}
          GITHUB_TOKEN: ${{ github.token }}
          MATRIX: ${{ needs.plan.outputs.matrix }}
        run: |
          "$RUNNER_TEMP/gatebook" job reduce --strict --folder "$RUNNER_TEMP/artifacts" --matrix="$MATRIX"
