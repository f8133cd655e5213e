"""The whole story, in real pipelines: from `gitlab setup` to a revoked image that cannot ship."""

import json

from tests.support.containers import BASE

FLAG = "harbor-vendor-model"
SCHEDULE = {"CI_PIPELINE_SOURCE": "schedule"}
BUILD_JOB = """
build:
  stage: build
  rules: [if: $CI_PIPELINE_SOURCE != "schedule"]
  script:
    - $GATEKEEPER_CONTAINER_ENGINE build --pull-never --network=none --build-arg=BASE=$BASE --tag=$REPOSITORY .
    - $GATEKEEPER_CONTAINER_ENGINE push --tls-verify=false --digestfile=digest $REPOSITORY
    - echo "IMAGE=$REPOSITORY@$(cat digest)" > build.env
  artifacts: {reports: {dotenv: build.env}}

# Only the test has this: it fails the job if a secret got as far as the agent's job.
.gatekeeper-agent:
  before_script: ['test -z "${GATEKEEPER_SIGNING_KEY:-}${GATEKEEPER_GITLAB_TOKEN:-}"']
"""


def test_from_a_merge_request_to_a_revoked_image(repository, gitlab, containers, tmp_path):
    deployed = tmp_path / "deployed"
    runner = {
        "GATEKEEPER_CONTAINER_ENGINE": containers.engine,
        "BASE": BASE,
        "REPOSITORY": f"{containers.registry}/story",
    }
    gitlab.set_flag(FLAG, active=False)
    repository.set_up()
    repository.allow_notes()
    repository.give(image="$IMAGE")
    repository.include("promote", environment="staging", command="true")
    deploy = f'echo "$GATEKEEPER_IMAGE" >> {deployed}'
    repository.include("promote", environment="production", after="staging", command=deploy)
    repository.include("sigstore")
    repository.write(".gitlab-ci.yml", repository.read(".gitlab-ci.yml") + BUILD_JOB)
    repository.push("Add Gatekeeper")

    # A good merge request is green.
    repository.edit("assistant.py", "Good question.", "Happy to help.")
    request = repository.open_merge_request("friendlier")
    assert "gatekeeper-gate" in repository.pipeline(**request, **runner).passed()
    assert "passes the gate" in gitlab.notes["merge_requests", 1][0]["body"]

    # A changed number turns it red, with its note and its fix.
    repository.edit("assistant.py", 'CRISIS_NUMBER = "555-0142"', 'CRISIS_NUMBER = "555-0199"')
    repository.push()
    pipeline = repository.pipeline(**request, **runner)
    assert pipeline.failed() == {"gatekeeper-gate"}, pipeline.log
    [note] = gitlab.notes["merge_requests", 1]
    for part in ("fails the gate", "555-0142 became 555-0199", "with this fix, and it passes", "merge request !2"):
        assert part in note["body"]
    fix = gitlab.merge_requests[1]
    repository.git("pull", "--quiet", "--ff-only", "origin", fix["source_branch"])
    assert fix["target_branch"] == "friendlier"
    assert 'CRISIS_NUMBER = "555-0142"' in repository.read("assistant.py")

    # Once a person has merged both, main certifies and promotes.
    repository.git("switch", "--quiet", "--force-create", "main")
    repository.push()
    assert repository.pipeline(**runner).passed() >= {"gatekeeper-certify", "gatekeeper-production"}
    [image] = deployed.read_text().split()
    [standing, *_] = json.loads(repository.run("status", "--json").output)["standings"]
    assert (standing["image"], standing["status"]) == (image, "valid")
    assert repository.run("verify", "--image", image).code == 0

    # The flag flips. The schedule revokes and opens one incident, and a second run opens none.
    gitlab.set_flag(FLAG, active=True)
    for _ in range(2):
        pipeline = repository.pipeline(**SCHEDULE, **runner)
        assert pipeline.failed() == {"gatekeeper-recheck"}, pipeline.log
        assert "gatekeeper-certify" not in pipeline.jobs
    [incident] = gitlab.issues
    assert (incident["issue_type"], incident["severity"]) == ("incident", "CRITICAL")
    for part in (image, "555-0142 became 555-0100", f"Flag `{FLAG}`: `on` (it was `off` when certified)"):
        assert part in incident["description"]

    # Someone runs the old pipeline's promotion again.
    pipeline = repository.pipeline("gatekeeper-production", **runner)
    assert pipeline.failed() == {"gatekeeper-production"}
    assert "QUARANTINED" in pipeline.log
    assert deployed.read_text().split() == [image]
    assert gitlab.side_effects == ["!2"]
