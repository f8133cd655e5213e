# An estimate of each certificate's carbon, by the SCI method. The defaults are round guesses: put in your own.
spec:
  inputs:
    runner-watts:
      description: The power that one job draws.
      type: number
      default: 15
    pue:
      description: The data centre's power usage effectiveness.
      type: number
      default: 1.2
    grid-grams-per-kwh:
      description: The grid's carbon intensity, in grams of CO2e.
      type: number
      default: 450
    embodied-grams-per-hour:
      description: One job's share of what making its machine emitted.
      type: number
      default: 2
    wh-per-1000-tokens:
      description: The energy of a remote model, where the agent reports its tokens.
      type: number
      default: 0.3
    stage:
      description: The job's stage.
      default: deploy
    prefix:
      description: The same as for the gatekeeper component.
      default: gatekeeper
      regex: ^[\w-]+$
---
$[[ inputs.prefix ]]-carbon:
  extends: .$[[ inputs.prefix ]]-job
  stage: $[[ inputs.stage ]]
  variables:
    GATEKEEPER_JOB: carbon
    GATEKEEPER_INPUT_ASSUMPTIONS: >-
      runner_watts=$[[ inputs.runner-watts ]]
      pue=$[[ inputs.pue ]]
      grid_grams_per_kwh=$[[ inputs.grid-grams-per-kwh ]]
      embodied_grams_per_hour=$[[ inputs.embodied-grams-per-hour ]]
      wh_per_1000_tokens=$[[ inputs.wh-per-1000-tokens ]]
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "schedule"
  needs: ["$[[ inputs.prefix ]]-certify"]
  artifacts:
    paths: [gatekeeper-out/carbon.json]
    reports: {metrics: gatekeeper-out/carbon.txt}
