# Written by `gatebook workflows`, which overwrites any change.
# Its end wakes the writer. After 60 idle days GitHub disables a public repository's scheduled workflows, with all their
# triggers. So the schedule is kept here, and the writer still answers pull requests then.
name: Gatebook schedule

on:
  schedule:
    - cron: "23 */6 * * *"

permissions: {}

concurrency:
  group: gatebook-schedule

jobs:
  wake:
    name: Wake the writer
    runs-on: ${{ vars.GATEBOOK_RUNNER || 'ubuntu-24.04' }}
    timeout-minutes: 5
    steps:
      - run: echo "Gatebook write starts when this run ends."
