# Tests Gatekeeper, runs every component on Harbor, and releases the components from a tag.
# Once, for the key and the schedule: gatekeeper gitlab setup PROJECT_URL --config demo-agent/gatekeeper.yml
include:
  - local: .gitlab/ci/build.yml
  - local: .gitlab/ci/harbor.yml
  - local: .gitlab/ci/scanners.yml

stages: [build, test, fuzz, deploy]

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
      when: never
    - if: $CI_MERGE_REQUEST_IID || $CI_COMMIT_BRANCH || $CI_COMMIT_TAG
