# Deploys the certified image to one environment. Include it once for each, beside the gatekeeper component.
spec:
  inputs:
    environment:
      description: Such as staging, canary or production.
      regex: ^[\w-]+$
    command:
      description: A shell command that deploys $GATEKEEPER_IMAGE. By default, the environment's command in the settings.
      default: ""
    after:
      description: The environment whose promotion comes first. By default, only the certificate does.
      default: certify
      regex: ^[\w-]+$
    when:
      description: With `manual`, a person starts it.
      default: on_success
      options: [on_success, manual]
    stage:
      description: The job's stage.
      default: deploy
    prefix:
      description: The same as for the gatekeeper component.
      default: gatekeeper
      regex: ^[\w-]+$
---
$[[ inputs.prefix ]]-$[[ inputs.environment ]]:
  extends: .$[[ inputs.prefix ]]-trusted
  stage: $[[ inputs.stage ]]
  variables:
    GATEKEEPER_JOB: promote
    GATEKEEPER_INPUT_TO: $[[ inputs.environment ]]
    GATEKEEPER_INPUT_COMMAND:
      value: $[[ inputs.command ]]
      expand: false
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "schedule"
      when: $[[ inputs.when ]]
  needs: ["$[[ inputs.prefix ]]-$[[ inputs.after ]]"]
  # Under gatekeeper/, since the receipt needs the key.
  environment: {name: "gatekeeper/$[[ inputs.environment ]]", action: start}
  resource_group: $[[ inputs.prefix ]]-$[[ inputs.environment ]]
  artifacts:
    when: always
    paths: [gatekeeper-out/release/]
    reports: {dotenv: gatekeeper.env}
