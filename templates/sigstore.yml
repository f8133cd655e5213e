# Stores the certificate beside its image, then signs that image with the pipeline's own identity (GitLab.com only).
spec:
  inputs:
    cosign-image:
      description: An image with a shell and cosign, or an Alpine one, into which cosign is installed.
      default: alpine:3.22
    stage:
      description: The job's stage.
      default: deploy
    prefix:
      description: The same as for the gatekeeper component.
      default: gatekeeper
      regex: ^[\w-]+$
---
$[[ inputs.prefix ]]-attach:
  extends: .$[[ inputs.prefix ]]-job
  stage: $[[ inputs.stage ]]
  variables: {GATEKEEPER_JOB: attach}
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "schedule"
  needs: ["$[[ inputs.prefix ]]-certify"]

$[[ inputs.prefix ]]-sigstore:
  stage: $[[ inputs.stage ]]
  image: $[[ inputs.cosign-image ]]
  inherit: {default: [tags, retry, timeout]}
  variables: {GIT_STRATEGY: none}
  id_tokens:
    SIGSTORE_ID_TOKEN: {aud: sigstore}
  rules:
    - if: $CI_SERVER_HOST == "gitlab.com" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH && $CI_PIPELINE_SOURCE != "schedule"
  needs: ["$[[ inputs.prefix ]]-certify", "$[[ inputs.prefix ]]-attach"]
  script:
    - command -v cosign || apk add --no-cache cosign
    - echo "$CI_REGISTRY_PASSWORD" | cosign login "$CI_REGISTRY" --username "$CI_REGISTRY_USER" --password-stdin
    - cosign sign --yes "$GATEKEEPER_CERTIFIED_IMAGE"
