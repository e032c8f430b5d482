name: setup-node
description: Stands in under act for actions/setup-node, which needs GitHub.
inputs:
  node-version: { description: Not used }
  package-manager-cache: { description: Not used }
runs:
  using: composite
  steps:
    - { shell: bash, run: node --version }
