name: checkout
description: Fetches the run's commit, and keeps no credential.
inputs:
  persist-credentials: {description: Must be false., required: true}
  fetch-depth: {description: How many commits to fetch., default: "1"}
runs:
  using: composite
  steps:
    - shell: bash
      env: {DEPTH: "${{ inputs.fetch-depth }}", TOKEN: "${{ github.token }}"}
      run: |
        git init --quiet
        git remote add origin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        login="Authorization: Basic $(printf 'x-access-token:%s' "$TOKEN" | base64)"
        git -c "http.extraHeader=$login" fetch --quiet --depth="$DEPTH" origin "$GITHUB_REF"
        git checkout --quiet FETCH_HEAD
