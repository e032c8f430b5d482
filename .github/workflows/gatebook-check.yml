# Written by `gatebook workflows`, which overwrites any change.
# A pull request's author can rig this run. So it decides nothing: it gives early feedback, and its end wakes the writer.
name: Gatebook check

on:
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review]
    paths: ["ledger/**", "**/ledger/**"]

permissions: {}

concurrency:
  group: gatebook-check-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  check:
    name: Check
    # Never a runner of your own: this job runs whatever a stranger's pull request tells it to.
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/gatebook
        with:
          sandbox: "true"
      - name: Say what would change
        run: |
          "$RUNNER_TEMP/gatebook" check
