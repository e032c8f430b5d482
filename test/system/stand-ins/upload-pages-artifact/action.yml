name: upload-pages-artifact
description: Stands in under act for actions/upload-pages-artifact, which needs GitHub.
inputs:
  path: { description: A folder }
  include-hidden-files: { description: Taken to be true }
runs:
  using: composite
  steps:
    - shell: bash
      env: { FROM: "${{ inputs.path }}" }
      run: cp -r "$FROM" "$STAND_IN_ARTIFACTS/github-pages"
