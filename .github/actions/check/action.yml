name: carry check
description: Check what the repository's handoff notes claim against its history and files.

inputs:
  notes:
    description: Notes or folders of notes, one on each line. By default, those that carry finds.
    default: ""
  fail-on:
    description: The mildest verdict that fails the step (unknown, suspect, stale or never).
    default: stale
  sarif-file:
    description: Where to write the findings as SARIF too, for code scanning.
    default: ""

runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: '"$GITHUB_ACTION_PATH/fingerprint" >>"$GITHUB_OUTPUT"'
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/carry
        key: carry-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.fingerprint }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/run"'
      env:
        NOTES: ${{ inputs.notes }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF_FILE: ${{ inputs.sarif-file }}
