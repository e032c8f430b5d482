name: upload-artifact
description: Stands in under act for actions/upload-artifact, which needs GitHub.
inputs:
  name: { description: Its name }
  path: { description: A file or a folder }
  overwrite: { description: Not used }
  retention-days: { description: Not used }
outputs:
  artifact-id: { description: Here the same as its name, value: "${{ inputs.name }}" }
runs:
  using: composite
  steps:
    - shell: bash
      env: { NAME: "${{ inputs.name }}", FROM: "${{ inputs.path }}" }
      run: |
        if [ -f "$FROM" ]; then mkdir "$STAND_IN_ARTIFACTS/$NAME"; fi
        cp -r "$FROM" "$STAND_IN_ARTIFACTS/$NAME"
