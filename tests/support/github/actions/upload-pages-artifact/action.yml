name: upload-pages-artifact
description: Copies the site into $ARTIFACTS.
inputs:
  path: {description: The site's folder., required: true}
runs:
  using: composite
  steps:
    - shell: bash
      env: {FOLDER: "${{ inputs.path }}"}
      run: cp -rT "$FOLDER" "$ARTIFACTS/github-pages"
