# Dependency scanning and API fuzzing need Ultimate.
include:
  - template: Jobs/SAST.gitlab-ci.yml
  - template: Jobs/Secret-Detection.gitlab-ci.yml
  - template: Jobs/Dependency-Scanning.gitlab-ci.yml
  - template: Jobs/Container-Scanning.gitlab-ci.yml
  - template: Security/API-Fuzzing.gitlab-ci.yml

variables:
  AST_ENABLE_MR_PIPELINES: "true"
  # The tests plant made-up credentials, to see that they are masked.
  SECRET_DETECTION_EXCLUDED_PATHS: tests

# A later job gets a report only if it is in `paths` too.
semgrep-sast:
  artifacts: {paths: [gl-sast-report.json]}

secret_detection:
  artifacts: {paths: [gl-secret-detection-report.json]}

container_scanning:
  rules:
    - if: $CI_PIPELINE_SOURCE != "schedule"
  variables: {CS_IMAGE: $HARBOR_IMAGE}

apifuzzer_fuzz:
  rules:
    - if: $CI_PIPELINE_SOURCE != "schedule" && $GITLAB_FEATURES =~ /\bapi_fuzzing\b/
  services:
    - {name: $HARBOR_IMAGE, alias: harbor}
  variables:
    FF_NETWORK_PER_BUILD: "true"
    FUZZAPI_PROFILE: Quick-10
    FUZZAPI_OPENAPI: demo-agent/openapi.json
    FUZZAPI_TARGET_URL: http://harbor:8080
