# Written by `gatebook workflows`, which overwrites any change.
name: Set up Gatebook
description: Installs the Gatebook that is kept in this folder, as $RUNNER_TEMP/gatebook.

inputs:
  sandbox:
    description: Also set up bubblewrap, for a job that runs anchors or engines.
    default: "false"
  site:
    description: Also install the dashboard's and the built-in engine's packages. A job that holds the ledger key leaves them out.
    default: "true"

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 22
        package-manager-cache: false

    # The archive holds the lock file, so every library is pinned by its digest. None runs an install script.
    - name: Install Gatebook
      shell: bash
      env:
        SITE: ${{ inputs.site }}
      run: |
        archive=.github/gatebook/gatebook.tar.gz
        program=dist/bin/gatebook.js
        if [ "$SITE" = true ]; then optional=include; else optional=omit; fi
        if [ -f "$archive" ]; then
          home="$RUNNER_TOOL_CACHE/gatebook-$(git hash-object "$archive")-$optional"
          if [ ! -d "$home" ]; then
            mkdir -p "$RUNNER_TOOL_CACHE"
            fresh=$(mktemp -d "$home.XXXXXX")
            tar -xzf "$archive" -C "$fresh"
            (cd "$fresh" && npm ci --omit=dev "--$optional=optional" --ignore-scripts --no-audit --no-fund)
            mv -T "$fresh" "$home" || test -d "$home"
          fi
        elif [ -f templates/workflows/action.yml ]; then
          home=$PWD # This repository is Gatebook's own.
          npm ci "--$optional=optional" --ignore-scripts --no-audit --no-fund
          if [ "$SITE" = true ]; then
            npm run build
          else
            # The type check and the bundler need optional packages, so this runs what the compiler writes.
            npm run generate
            node_modules/.bin/tsc --noCheck
            program=dist/cli/main.js
          fi
        else
          echo "::error::$archive is missing. Run 'gatebook workflows', and commit what it writes."
          exit 1
        fi
        chmod +x "$home/$program"
        ln -sfn "$home/$program" "$RUNNER_TEMP/gatebook"

    # Ubuntu 24.04 keeps user namespaces from unprivileged programs. A self-hosted runner is its owner's to set up.
    - name: Set up bubblewrap
      if: inputs.sandbox == 'true'
      shell: bash
      run: |
        if [ "${RUNNER_ENVIRONMENT:-}" = github-hosted ]; then
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap socat
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
        fi
        bwrap --unshare-all --ro-bind / / --size 4096 --tmpfs /tmp true ||
          echo "::warning::This runner has no working bubblewrap 0.7 or later, so anchors that need it will wait."

    - name: Install the ledger's runtimes
      if: inputs.sandbox == 'true'
      shell: bash
      run: |
        if [ -f .github/gatebook/runtimes.sh ]; then bash -e .github/gatebook/runtimes.sh; fi
