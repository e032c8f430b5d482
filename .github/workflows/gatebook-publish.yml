# Written by `gatebook workflows`, which overwrites any change.
# Pages names a deployment by the commit at which its run began, and keeps the old site if it has had that name before.
# So the dashboard is built in a run of its own, which begins after the writer has pushed, from that very commit.
name: Gatebook publish

on:
  workflow_dispatch:

permissions: {}

concurrency:
  group: gatebook-publish
  cancel-in-progress: false

jobs:
  publish:
    name: Publish
    if: vars.GATEBOOK_PAGES != 'off'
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
          ref: ${{ github.sha }}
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
