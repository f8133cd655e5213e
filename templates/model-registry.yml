# Adds a Model registry version, with the score, for each certificate.
spec:
  inputs:
    model:
      description: The model's name. By default, the agent's.
      default: ""
    stage:
      description: The job's stage.
      default: deploy
    prefix:
      description: The same as for the gatekeeper component.
      default: gatekeeper
      regex: ^[\w-]+$
---
$[[ inputs.prefix ]]-model-registry:
  extends: .$[[ inputs.prefix ]]-trusted
  stage: $[[ inputs.stage ]]
  variables:
    GATEKEEPER_JOB: model-registry
    GATEKEEPER_INPUT_MODEL: $[[ inputs.model ]]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "schedule"
  needs: ["$[[ inputs.prefix ]]-certify"]
