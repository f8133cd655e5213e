name: Gatekeeper
description: Catch an AI agent that got worse, certify the one that did not, and revoke when it changes.
branding: {icon: shield, color: green}

inputs:
  job:
    description: One of probe, gate, certify, recheck-probe, recheck and site. With none, it only installs `gatekeeper`.
    default: ""
  config:
    description: The path of the settings.
    default: gatekeeper.yml
  url:
    description: Where to ask the agent. Leave it empty to go by the settings.
    default: ""
  image:
    description: The agent's image, as REPOSITORY@sha256:HEX.
    default: ""
  environment:
    description: Whose deployment is re-checked. By default, production.
    default: ""
  shard:
    description: Which part of the questions this job asks, as I/N.
    default: 1/1
  fix:
    description: When a pull request fails, `open` a fix or an issue, only `show` the fix, or `never` look for one.
    default: show
  digests:
    description: The output `digest` of each job whose evidence this one takes, with spaces between them.
    default: ""
  token:
    description: The token for issues, comments and the ledger.
    default: ${{ github.token }}
  signing-key:
    description: The signing key, for the jobs certify and recheck.
    default: ""

outputs:
  digest:
    description: The digest of the transcript that this job leaves.
    value: ${{ steps.job.outputs.digest }}
  image:
    description: The image that the job certify has certified.
    value: ${{ steps.job.outputs.image }}

runs:
  using: composite
  steps:
    # From this very commit, into an environment of its own. The step gets neither the key nor the token.
    - name: Install Gatekeeper
      shell: bash
      run: | # zizmor: ignore[github-env] the folder is the runner's own, and holds only `gatekeeper`
        command -v gatekeeper >/dev/null && exit
        home="$RUNNER_TEMP/gatekeeper"
        python3 -I -m venv "$home/venv"
        "$home/venv/bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        mkdir "$home/bin"
        ln -s "$home/venv/bin/gatekeeper" "$home/bin"
        echo "$home/bin" >>"$GITHUB_PATH"
    - name: Run the job
      id: job
      if: inputs.job != ''
      shell: bash
      run: gatekeeper github job "$GATEKEEPER_JOB"
      env:
        GATEKEEPER_JOB: ${{ inputs.job }}
        GATEKEEPER_INPUT_CONFIG: ${{ inputs.config }}
        GATEKEEPER_INPUT_URL: ${{ inputs.url }}
        GATEKEEPER_INPUT_IMAGE: ${{ inputs.image }}
        GATEKEEPER_INPUT_ENVIRONMENT: ${{ inputs.environment }}
        GATEKEEPER_INPUT_SHARD: ${{ inputs.shard }}
        GATEKEEPER_INPUT_FIX: ${{ inputs.fix }}
        GATEKEEPER_INPUT_DIGESTS: ${{ inputs.digests }}
        GATEKEEPER_GITHUB_TOKEN: ${{ inputs.token }}
        GATEKEEPER_SIGNING_KEY: ${{ inputs.signing-key }}
