.unless-scheduled:
  rules:
    - if: $CI_PIPELINE_SOURCE != "schedule"

.buildah:
  extends: .unless-scheduled
  stage: build
  image: quay.io/buildah/stable
  variables: {STORAGE_DRIVER: vfs, BUILDAH_ISOLATION: chroot}
  before_script:
    - echo "$CI_REGISTRY_PASSWORD" | buildah login --username "$CI_REGISTRY_USER" --password-stdin "$CI_REGISTRY"

tool-image:
  extends: .buildah
  script:
    - buildah build --tag tool .
    - buildah push tool "$CI_REGISTRY_IMAGE:$CI_COMMIT_SHA"

harbor-image:
  extends: .buildah
  script:
    - buildah build --tag harbor demo-agent
    # A local build's digest is not the registry's, so take the one that the push reports.
    - buildah push --digestfile digest harbor "$CI_REGISTRY_IMAGE/harbor:$CI_COMMIT_SHA"
    - echo "HARBOR_IMAGE=$CI_REGISTRY_IMAGE/harbor@$(cat digest)" > harbor.env
  artifacts: {reports: {dotenv: harbor.env}}

# The tests start containers, so this needs a privileged runner.
tests:
  extends: .unless-scheduled
  stage: test
  needs: []
  image:
    name: mambaorg/micromamba:debian12
    docker: {user: root}
  script:
    - apt-get update && apt-get install --yes git python3-venv
    - .ci/run

release-image:
  extends: .buildah
  stage: deploy
  rules: &version-tag
    - if: $CI_COMMIT_TAG =~ /^\d+\.\d+\.\d+$/
  needs: [tool-image, tests]
  script:
    - buildah pull "$CI_REGISTRY_IMAGE:$CI_COMMIT_SHA"
    - buildah push "$CI_REGISTRY_IMAGE:$CI_COMMIT_SHA" "$CI_REGISTRY_IMAGE:$CI_COMMIT_TAG"

# Only the `release` keyword publishes to the CI/CD Catalog.
release:
  stage: deploy
  image: registry.gitlab.com/gitlab-org/cli:latest
  rules: *version-tag
  needs: [release-image]
  script:
    - test -n "$CI_PROJECT_DESCRIPTION" || { echo "The Catalog needs a description. Add one under Settings > General."; exit 1; }
  release:
    tag_name: $CI_COMMIT_TAG
    description: Gatekeeper $CI_COMMIT_TAG. Its tool image is $CI_REGISTRY_IMAGE:$CI_COMMIT_TAG.
