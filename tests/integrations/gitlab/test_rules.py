"""The main component, read as GitLab itself reads it."""

from itertools import product

import pytest
import yaml

from gatekeeper.core.resources import BUNDLED
from tests.support.gitlab.semantics import Template, is_true, runs, service_environment

TEMPLATE = Template((BUNDLED / "templates/gatekeeper.yml").read_text())
CHOICES = {
    name: spec.get("options", ["", "https://agent.example/ask"])
    for name, spec in TEMPLATE.inputs.items()
    if "options" in spec or spec["default"] == ""
}
GATE = {"prepare", "probe", "gate"}
RECHECK = {"recheck-prepare", "recheck-probe", "recheck"}
LIVE_RECHECK = {"recheck-live-probe", "recheck-live"}


def pipeline(jobs, source, branch):
    predefined = {"CI_PIPELINE_SOURCE": source, "CI_COMMIT_BRANCH": branch, "CI_DEFAULT_BRANCH": "main"}
    chosen = {name: job for name, job in jobs.items() if runs(job, predefined)}
    # GitLab creates no pipeline in which a job needs one that is not there.
    assert {need for job in chosen.values() for need in job.get("needs", []) if isinstance(need, str)} <= chosen.keys()
    return {name.removeprefix("gatekeeper-") for name in chosen}


def test_an_empty_string_is_true_to_an_operator_and_false_as_a_result():
    variables = {"EMPTY": "", "FULL": "x"}

    assert is_true("$EMPTY && $FULL", variables)
    assert not any(is_true(each, variables) for each in ("$FULL && $EMPTY", "$EMPTY || $FULL", "$UNSET && $FULL"))


def test_every_combination_of_inputs_gives_each_pipeline_its_jobs():
    for values in product(*CHOICES.values()):
        inputs = dict(zip(CHOICES, values, strict=True))
        jobs = TEMPLATE.jobs(**inputs)
        others_start_it = inputs["url"] and inputs["start"] != "service"
        live = LIVE_RECHECK if inputs["live-url"] else set()

        assert pipeline(jobs, "schedule", "main") == (live if live and others_start_it else live | RECHECK), inputs
        assert pipeline(jobs, "merge_request_event", None) == GATE, inputs
        assert pipeline(jobs, "push", "main") == pipeline(jobs, "web", "main") == GATE | {"certify"}, inputs
        assert pipeline(jobs, "push", "topic") == pipeline(jobs, "schedule", "topic") == set(), inputs
        assert pipeline(jobs, "push", None) == set(), inputs


@pytest.mark.parametrize("runner", [(18, 1), (19, 3)])
@pytest.mark.parametrize("job", ["gatekeeper-probe", "gatekeeper-recheck-probe"])
def test_a_service_gets_its_flag_and_its_key_and_no_other_secret(job, runner):
    jobs = TEMPLATE.jobs(**{"start": "service", "service-flag": "NEW_MODEL", "service-secret": "MODEL_KEY"})
    private = {"GATEKEEPER_FLAG_NEW_MODEL": "on", "MODEL_KEY": "for the agent", "DEPLOY_KEY": "not for the agent"}

    environment = service_environment(jobs[job], private, runner)

    assert (environment["NEW_MODEL"], environment["MODEL_KEY"]) == ("on", "for the agent")
    assert "not for the agent" not in environment.values()


def test_artifacts_that_hold_answers_are_for_developers_only():
    holding = [job["artifacts"] for job in TEMPLATE.jobs().values() if job["artifacts"].get("paths")]

    assert {artifacts.get("access") for artifacts in holding} == {"developer"}


def test_a_release_waits_for_its_image_and_the_tests_and_has_a_description():
    jobs = yaml.safe_load((BUNDLED / ".gitlab/ci/build.yml").read_text())

    assert jobs["release-image"]["needs"] == ["tool-image", "tests"]
    assert "$CI_PROJECT_DESCRIPTION" in jobs["release"]["script"][0]
