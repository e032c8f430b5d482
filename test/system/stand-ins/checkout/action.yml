name: checkout
description: Stands in under act for actions/checkout, which needs GitHub.
inputs:
  ref: { description: A commit, default: main }
  fetch-depth: { description: 0 for all history, default: "1" }
  persist-credentials: { description: Whether git keeps the token, default: "true" }
  ssh-key: { description: Not used }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        REF: ${{ inputs.ref }}
        DEPTH: ${{ inputs.fetch-depth }}
        PERSIST: ${{ inputs.persist-credentials }}
        TOKEN: ${{ github.token }}
      run: |
        depth=(); [ "$DEPTH" = 0 ] || depth=(--depth=20)
        git clone --quiet "${depth[@]}" "$STAND_IN_REPOSITORY" .
        git checkout --quiet "$REF"
        [ "$PERSIST" = false ] || git config http.extraheader "Authorization: token $TOKEN"
