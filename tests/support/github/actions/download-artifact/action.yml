name: download-artifact
description: Merges the artifacts in $ARTIFACTS whose names match.
inputs:
  pattern: {description: The artifacts' names., required: true}
  path: {description: Where they go., required: true}
runs:
  using: composite
  steps:
    - shell: bash
      env: {PATTERN: "${{ inputs.pattern }}", FOLDER: "${{ inputs.path }}"}
      run: for each in "$ARTIFACTS"/$PATTERN; do [ ! -d "$each" ] || cp -rT "$each" "$FOLDER"; done
