# Every component, as of this very commit, on Harbor.
include:
  - component: $CI_SERVER_FQDN/$CI_PROJECT_PATH/gatekeeper@$CI_COMMIT_SHA
    inputs:
      tool-image: $CI_REGISTRY_IMAGE:$CI_COMMIT_SHA
      config: demo-agent/gatekeeper.yml
      image: $HARBOR_IMAGE
      start: service
      url: http://agent:8080/ask
      service-flag: HARBOR_VENDOR_MODEL
  - component: $CI_SERVER_FQDN/$CI_PROJECT_PATH/security@$CI_COMMIT_SHA
    inputs: {needs: [tool-image, semgrep-sast, secret_detection]}
  - component: $CI_SERVER_FQDN/$CI_PROJECT_PATH/sigstore@$CI_COMMIT_SHA
  - component: $CI_SERVER_FQDN/$CI_PROJECT_PATH/model-registry@$CI_COMMIT_SHA
  - component: $CI_SERVER_FQDN/$CI_PROJECT_PATH/carbon@$CI_COMMIT_SHA
  - component: $CI_SERVER_FQDN/$CI_PROJECT_PATH/pages@$CI_COMMIT_SHA
  - component: $CI_SERVER_FQDN/$CI_PROJECT_PATH/promote@$CI_COMMIT_SHA
    inputs:
      environment: staging
      # Harbor serves nobody. Deploying it publishes the digest that a host of that environment would pull.
      command: &publish >-
        echo "$GATEKEEPER_IMAGE" | curl --fail --header "JOB-TOKEN: $CI_JOB_TOKEN" --upload-file -
        "$CI_API_V4_URL/projects/$CI_PROJECT_ID/packages/generic/harbor/$GATEKEEPER_ENVIRONMENT/image.txt"
  - component: $CI_SERVER_FQDN/$CI_PROJECT_PATH/promote@$CI_COMMIT_SHA
    inputs: {environment: canary, after: staging, command: *publish}
  - component: $CI_SERVER_FQDN/$CI_PROJECT_PATH/promote@$CI_COMMIT_SHA
    inputs: {environment: production, after: canary, command: *publish}
