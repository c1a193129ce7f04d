name: healfix
description: Install healfix, and post what it healed in playwright-go tests to the pull request. Needs Go 1.26 or later.

inputs:
  post:
    description: Whether to post the latest runs. With "false", the action only installs healfix and healvet for later steps.
    default: "true"
  sidecars:
    description: A folder with one downloaded sidecar for each shard, to merge before posting. Relative to working-directory.
    default: ""
  push:
    description: Whether to push the fixes to a branch, and open a pull request against the first one's branch.
    default: "false"
  working-directory:
    description: The folder of the module that holds the tests.
    default: .
  token:
    description: 'A token with "pull-requests: write" and, for push, "contents: write".'
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Install healfix
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        GOBIN: ${{ runner.temp }}/healfix-bin
        # The job's own workspace and flags are not meant for this module.
        GOWORK: "off"
        GOFLAGS: -buildvcs=false
      run: |
        go install ./cmd/...
        echo "$GOBIN" >> "$GITHUB_PATH"

    - name: Merge the shards
      if: inputs.sidecars != ''
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SIDECARS: ${{ inputs.sidecars }}
      run: |
        # A lone artifact is unpacked into the folder itself.
        if [ -d "$SIDECARS/events" ]; then
          healfix merge "$SIDECARS"
        else
          healfix merge "$SIDECARS"/*
        fi

    - name: Post to the pull request
      if: inputs.post == 'true' && github.event.pull_request
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PUSH: ${{ inputs.push }}
      run: healfix pr -push="$PUSH"

    - name: Write the job summary
      if: inputs.post == 'true' && !github.event.pull_request
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: |
        healfix report -format github
        healfix report -format markdown > "$RUNNER_TEMP/healfix.md"
        # GitHub drops a summary that is over 1 MiB.
        head -c 1000000 "$RUNNER_TEMP/healfix.md" >> "$GITHUB_STEP_SUMMARY"
