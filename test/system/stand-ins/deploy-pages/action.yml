name: deploy-pages
description: Stands in under act for actions/deploy-pages, which needs GitHub.
runs:
  using: composite
  steps:
    - shell: bash
      run: mv "$STAND_IN_ARTIFACTS/github-pages" "$STAND_IN_ARTIFACTS/deployed"
