name: download-artifact
description: Stands in under act for actions/download-artifact, which needs GitHub.
inputs:
  artifact-ids: { description: One id }
  pattern: { description: A glob of names }
  path: { description: A folder }
  merge-multiple: { description: Taken to be true }
runs:
  using: composite
  steps:
    - shell: bash
      env: { WANTED: "${{ inputs.artifact-ids || inputs.pattern }}", TO: "${{ inputs.path }}" }
      run: |
        shopt -s nullglob
        mkdir -p "$TO"
        for artifact in "$STAND_IN_ARTIFACTS"/$WANTED; do cp -r "$artifact/." "$TO"; done
