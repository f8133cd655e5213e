# Fails on grave findings in this pipeline's security reports. The certificate waits for it.
spec:
  inputs:
    needs:
      description: The scanners' jobs. Each must list its report in `artifacts:paths`.
      type: array
    reports:
      description: The reports that must be there, with spaces between them.
      default: gl-sast-report.json gl-secret-detection-report.json
    fail-on:
      description: The lowest severity that fails. A finding with no severity always does.
      default: high
      options: [info, low, medium, high, critical]
    stage:
      description: The job's stage.
      default: test
    prefix:
      description: The same as for the gatekeeper component.
      default: gatekeeper
      regex: ^[\w-]+$
---
$[[ inputs.prefix ]]-security:
  extends: .$[[ inputs.prefix ]]-job
  stage: $[[ inputs.stage ]]
  variables:
    GATEKEEPER_JOB: security
    GATEKEEPER_INPUT_REPORTS: $[[ inputs.reports ]]
    GATEKEEPER_INPUT_FAIL_ON: $[[ inputs.fail-on ]]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "schedule"
  needs: $[[ inputs.needs ]]
