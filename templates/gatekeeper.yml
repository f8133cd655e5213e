# A gate on each merge request, a certificate on the default branch, and a re-check on a schedule.
# It needs GitLab 18.1 or later.
spec:
  inputs:
    tool-image:
      description: The image that the jobs run in. Pin Gatekeeper's own, or name one with Python and git and set tool-source.
      default: python:3.13
    tool-source:
      description: Where to install Gatekeeper from, as git+URL@COMMIT. Leave it empty if tool-image holds it.
      default: ""
      regex: ^(git\+(https?|ssh|file)://\S+@[\w.-]+)?$
    config:
      description: The path of the settings.
      default: gatekeeper.yml
    image:
      description: The agent's image, as REPOSITORY@sha256:HEX. A variable from an earlier stage's dotenv report will do.
      default: ""
    url:
      description: Where to ask the agent, such as a review environment. Leave it empty to go by the settings.
      default: ""
    start:
      description: With `service`, the runner starts the image under the host name `agent`.
      default: settings
      options: [settings, service]
    service-flag:
      description: The variable in which a service reads its feature flag, as under `agent.flags` in the settings.
      default: UNUSED_FLAG
      regex: ^\w+$
    service-secret:
      description: The name of a CI/CD variable that a service needs, such as its model's key. It gets no other.
      default: UNUSED_SECRET
      regex: ^\w+$
    live-url:
      description: The URL that real callers use. The schedule re-checks it as well as the certified image.
      default: ""
    environment:
      description: Whose deployment and feature flags count. By default, production.
      default: ""
    parallel:
      description: How many jobs share the questions.
      type: number
      default: 1
    fix:
      description: When a merge request fails, `open` a fix or an issue, only `show` the fix, or `never` look for one.
      default: open
      options: [open, show, never]
    stage:
      description: The stage of every job.
      default: test
    prefix:
      description: The start of every job's name. Give each agent in a project its own.
      default: gatekeeper
      regex: ^[\w-]+$
---
.$[[ inputs.prefix ]]-job:
  stage: $[[ inputs.stage ]]
  image:
    name: $[[ inputs.tool-image ]]
    entrypoint: [""]
  variables:
    GATEKEEPER_INPUT_SOURCE: $[[ inputs.tool-source ]]
    GATEKEEPER_INPUT_CONFIG: $[[ inputs.config ]]
    GATEKEEPER_INPUT_START: $[[ inputs.start ]]
    GATEKEEPER_INPUT_ENVIRONMENT: $[[ inputs.environment ]]
    GATEKEEPER_INPUT_FIX: $[[ inputs.fix ]]
    # Gatekeeper expands these itself, so that an unset variable is an error and not an empty value.
    GATEKEEPER_INPUT_IMAGE: {value: "$[[ inputs.image ]]", expand: false}
    GATEKEEPER_INPUT_URL: {value: "$[[ inputs.url ]]", expand: false}
    GATEKEEPER_INPUT_LIVE_URL: {value: "$[[ inputs.live-url ]]", expand: false}
  script:
    - &install |
      if [ -n "$GATEKEEPER_INPUT_SOURCE" ]; then python3 -m pip install --quiet "$GATEKEEPER_INPUT_SOURCE"; fi
      command -v gatekeeper >/dev/null || { echo "No Gatekeeper here. Set the input tool-image or tool-source."; exit 2; }
    - &run gatekeeper gitlab job "$GATEKEEPER_JOB"

# Never meets the agent, and takes no service, cache or script from the project's defaults.
# Its environment is what gets it the key and the token, which are scoped to gatekeeper/*.
.$[[ inputs.prefix ]]-trusted:
  extends: .$[[ inputs.prefix ]]-job
  inherit: {default: [tags, retry, timeout]}
  environment: {name: gatekeeper/signing, action: prepare}

# Meets the agent. Add what the agent needs, such as a before_script, under this name.
.$[[ inputs.prefix ]]-agent:
  extends: .$[[ inputs.prefix ]]-job
  script:
    # In case they were stored with no scope.
    - unset GATEKEEPER_SIGNING_KEY GATEKEEPER_GITLAB_TOKEN
    - *install
    - *run
  artifacts: {paths: [gatekeeper-evidence/], access: developer, expire_in: 1 week}

.$[[ inputs.prefix ]]-start-settings:
  extends: .$[[ inputs.prefix ]]-agent

.$[[ inputs.prefix ]]-start-service:
  extends: .$[[ inputs.prefix ]]-agent
  # Before Runner 19.3, a service sees the project's variables and dotenv values only by way of the job's own.
  variables:
    GATEKEEPER_SERVICE_FLAG: $GATEKEEPER_FLAG_$[[ inputs.service-flag ]]
    GATEKEEPER_SERVICE_SECRET: ${$[[ inputs.service-secret ]]}
  services:
    - name: $GATEKEEPER_IMAGE
      alias: agent
      variables:
        $[[ inputs.service-flag ]]: $GATEKEEPER_SERVICE_FLAG
        $[[ inputs.service-secret ]]: $GATEKEEPER_SERVICE_SECRET

.$[[ inputs.prefix ]]-rules:
  rules:
    - &merge-request {if: $CI_PIPELINE_SOURCE == "merge_request_event"}
    # A schedule runs on the default branch too, and must not certify it again.
    - &main {if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "schedule"}
    - &schedule {if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE == "schedule"}
    # Where others start the agent, the live URL is the one place known to run what was certified.
    # An input is always compared with "", because GitLab's `&&` takes an empty string as true.
    - &live-only
      if: $GATEKEEPER_INPUT_LIVE_URL != "" && $GATEKEEPER_INPUT_URL != "" && $GATEKEEPER_INPUT_START != "service"
      when: never
    - &no-live-url {if: $GATEKEEPER_INPUT_LIVE_URL == "", when: never}

$[[ inputs.prefix ]]-prepare:
  extends: .$[[ inputs.prefix ]]-trusted
  variables: {GATEKEEPER_JOB: prepare}
  rules: [*merge-request, *main]
  artifacts: {reports: {dotenv: gatekeeper.env}}

$[[ inputs.prefix ]]-probe:
  extends: .$[[ inputs.prefix ]]-start-$[[ inputs.start ]]
  variables: {GATEKEEPER_JOB: probe}
  rules: [*merge-request, *main]
  needs: ["$[[ inputs.prefix ]]-prepare"]
  parallel: $[[ inputs.parallel ]]

# Runs even if probing broke, so that no earlier pass stays on show.
$[[ inputs.prefix ]]-gate:
  extends: .$[[ inputs.prefix ]]-trusted
  variables: {GATEKEEPER_JOB: gate}
  environment: {name: gatekeeper-review, action: prepare}
  rules: [{<<: *merge-request, when: always}, {<<: *main, when: always}]
  needs: ["$[[ inputs.prefix ]]-probe"]
  artifacts:
    when: always
    expose_as: Gatekeeper report
    paths: [gatekeeper-out/]
    access: developer
    reports:
      junit: gatekeeper-out/junit.xml
      dotenv: gatekeeper.env
      codequality: gatekeeper-out/code-quality.json
      metrics: gatekeeper-out/metrics.txt
      annotations: gatekeeper-out/annotations.json

$[[ inputs.prefix ]]-certify:
  extends: .$[[ inputs.prefix ]]-trusted
  variables: {GATEKEEPER_JOB: certify}
  rules: [*main]
  needs:
    - $[[ inputs.prefix ]]-prepare
    - $[[ inputs.prefix ]]-gate
    - {job: "$[[ inputs.prefix ]]-security", optional: true, artifacts: false}
  artifacts:
    paths: [gatekeeper-out/]
    access: developer
    reports: {dotenv: gatekeeper.env}

$[[ inputs.prefix ]]-recheck-prepare:
  extends: .$[[ inputs.prefix ]]-trusted
  variables: {GATEKEEPER_JOB: recheck-prepare}
  rules: [*live-only, *schedule]
  needs: []
  artifacts: {reports: {dotenv: gatekeeper.env}}

$[[ inputs.prefix ]]-recheck-probe:
  extends: .$[[ inputs.prefix ]]-start-$[[ inputs.start ]]
  variables: {GATEKEEPER_JOB: recheck-probe}
  rules: [*live-only, *schedule]
  needs: ["$[[ inputs.prefix ]]-recheck-prepare"]

# Runs even if probing broke, since a run with no verdict is news too.
$[[ inputs.prefix ]]-recheck:
  extends: .$[[ inputs.prefix ]]-trusted
  variables: {GATEKEEPER_JOB: recheck}
  rules: [*live-only, {<<: *schedule, when: always}]
  needs: ["$[[ inputs.prefix ]]-recheck-probe"]
  # One at a time, so that two cannot both open the incident.
  resource_group: $[[ inputs.prefix ]]-recheck
  artifacts:
    when: always
    paths: [gatekeeper-out/]
    access: developer
    reports:
      junit: gatekeeper-out/junit.xml
      metrics: gatekeeper-out/metrics.txt
      annotations: gatekeeper-out/annotations.json

$[[ inputs.prefix ]]-recheck-live-probe:
  extends: .$[[ inputs.prefix ]]-agent
  variables: {GATEKEEPER_JOB: recheck-live}
  rules: [*no-live-url, *schedule]
  needs: []

$[[ inputs.prefix ]]-recheck-live:
  extends: $[[ inputs.prefix ]]-recheck
  rules: [*no-live-url, {<<: *schedule, when: always}]
  needs: ["$[[ inputs.prefix ]]-recheck-live-probe"]
