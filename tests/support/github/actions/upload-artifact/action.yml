name: upload-artifact
description: Copies a folder's content, or the files that match a pattern, into $ARTIFACTS.
inputs:
  name: {description: The artifact's name., required: true}
  path: {description: What to copy., required: true}
runs:
  using: composite
  steps:
    - shell: bash
      env: {NAME: "${{ inputs.name }}", FILES: "${{ inputs.path }}"}
      run: |
        mkdir -p "$ARTIFACTS/$NAME"
        for each in ${FILES/%\//\/.}; do [ ! -e "$each" ] || cp -r "$each" "$ARTIFACTS/$NAME"; done
