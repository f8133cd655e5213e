# Publishes the check and status pages. It replaces any Pages site that the project has.
spec:
  inputs:
    stage:
      description: The job's stage.
      default: .post
    prefix:
      description: The same as for the gatekeeper component.
      default: gatekeeper
      regex: ^[\w-]+$
---
$[[ inputs.prefix ]]-pages:
  extends: .$[[ inputs.prefix ]]-job
  stage: $[[ inputs.stage ]]
  variables: {GATEKEEPER_JOB: pages}
  # A revoking re-check fails its pipeline, and that is when the page matters most.
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: always
  # Not by stage, which a manual promotion would hold up.
  needs:
    - {job: "$[[ inputs.prefix ]]-certify", optional: true, artifacts: false}
    - {job: "$[[ inputs.prefix ]]-recheck", optional: true, artifacts: false}
    - {job: "$[[ inputs.prefix ]]-recheck-live", optional: true, artifacts: false}
  resource_group: $[[ inputs.prefix ]]-pages
  pages: true
  artifacts: {paths: [public/]}
