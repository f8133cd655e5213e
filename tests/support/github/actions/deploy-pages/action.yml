name: deploy-pages
description: Fails unless a site was uploaded.
runs:
  using: composite
  steps:
    - shell: bash
      run: test -f "$ARTIFACTS/github-pages/index.html"
