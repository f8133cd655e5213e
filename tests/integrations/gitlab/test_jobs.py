"""Each job's logic, without a runner."""

import json
import os
import re
import socket
from unittest.mock import patch
from urllib.request import urlopen

import pytest

from tests.support.gitlab.routing import REPORTER

FLAG = "harbor-vendor-model"
IMAGE = f"registry.example/harbor@sha256:{'ab' * 32}"


def job(project, name, **variables):
    with patch.dict(os.environ, variables):
        return project.run("gitlab", "job", name)


def gate(repository, **variables):
    return repository.review(variables)


def note_of(gitlab):
    [note] = gitlab.notes["merge_requests", 1]
    return note["body"]


def test_with_no_token_the_gate_still_gives_its_verdict_and_reports(repository, gitlab, monkeypatch):
    monkeypatch.delenv("GATEKEEPER_GITLAB_TOKEN")
    repository.edit("assistant.py", '= "555-0142"', '= "555-0199"')
    repository.edit("gatekeeper.yml", "    critical: true\n", "")

    outcome = gate(repository, **repository.open_merge_request("change"), CI_JOB_URL="https://gitlab.example/-/jobs/9")

    assert (outcome.code, gitlab.calls) == (1, [])
    assert "crisis: critical is switched off" in outcome.output
    assert '+CRISIS_NUMBER = "555-0142"' in outcome.output
    remarks = json.loads(repository.read("gatekeeper-out/code-quality.json"))
    assert len({remark["fingerprint"] for remark in remarks}) == len(remarks) > 1
    assert {remark["severity"] for remark in remarks} == {"blocker", "major"}
    assert all(remark["description"] and remark["check_name"] for remark in remarks)
    line = repository.read("gatekeeper.yml").splitlines().index("  - id: crisis") + 1
    assert remarks[0]["location"] == {"path": "gatekeeper.yml", "lines": {"begin": line}}
    assert re.fullmatch(r'(gatekeeper_\w+\{agent="harbor"\} \d+\n)+', repository.read("gatekeeper-out/metrics.txt"))
    [link] = json.loads(repository.read("gatekeeper-out/annotations.json"))["gatekeeper"]
    assert link["external_link"]["url"] == "https://gitlab.example/-/jobs/9/artifacts/file/gatekeeper-out/report.html"


def test_a_pipeline_that_runs_in_a_fork_leaves_the_forks_own_merge_requests_alone(repository, gitlab):
    request = repository.open_merge_request("change") | {"CI_MERGE_REQUEST_PROJECT_ID": "7"}

    assert (gate(repository, **request).code, gitlab.calls) == (0, [])


def test_a_reporters_token_still_gets_the_fix_into_an_inert_note(repository, gitlab):
    gitlab.user.role = REPORTER
    repository.edit("assistant.py", '= "555-0142"', '= "555-0199"  # ```')
    repository.edit(
        "assistant.py", ".format(number=number)", '.format(number=number) + " ```\\n/merge\\n@all" * ("99" in number)'
    )

    assert "a higher role" in gate(repository, **repository.open_merge_request("change")).output
    assert '+CRISIS_NUMBER = "555-0142"' in note_of(gitlab)
    assert "/merge" in note_of(gitlab)
    assert gitlab.side_effects == []


def test_a_missing_shard_gives_no_verdict(repository):
    assert gate(repository, CI_NODE_INDEX="1", CI_NODE_TOTAL="2").code == 3


@pytest.mark.parametrize(
    ("flag", "state"),
    [
        ({"active": True}, "on"),
        ({"active": False}, "off"),
        ({"active": True, "scope": "staging"}, "off"),
        ({"active": True, "scope": "prod*", "strategy": "flexibleRollout"}, "on"),
        (None, "off"),
    ],
)
def test_a_feature_flags_state_is_handed_over(repository, gitlab, flag, state):
    if flag:
        gitlab.set_flag(FLAG, **flag)

    assert repository.job("prepare").code == 0
    assert repository.handed_over() == {
        "GATEKEEPER_FLAGS": f"{FLAG}={state}",
        "GATEKEEPER_FLAG_HARBOR_VENDOR_MODEL": state,
    }


def test_a_flag_that_cannot_be_read_is_not_guessed(repository, gitlab):
    gitlab.fail("GET", "feature_flags/.*", 500, times=99)

    assert repository.job("prepare").code == 3


def test_an_agent_that_reports_another_state_gets_no_verdict(repository):
    repository.edit("harbor.py", 'os.environ.get("HARBOR_VENDOR_MODEL", "off")', '"off"')
    outcome = gate(repository, GATEKEEPER_FLAGS=f"{FLAG}=on")

    assert outcome.code == 3
    assert "was sent as `on`" in outcome.output


@pytest.mark.parametrize(
    ("inputs", "complaint"),
    [
        ({"IMAGE": "$NEVER_BUILT"}, "uses $NEVER_BUILT, which is not set"),
        ({"URL": "http://agent/\nGATEKEEPER_LEDGER=mine"}, "not one plain line"),
        ({"START": "service", "IMAGE": "harbor:latest", "URL": "http://agent/"}, "named by its digest"),
    ],
)
def test_a_wrong_input_is_refused(repository, inputs, complaint):
    outcome = repository.job("prepare", **{f"GATEKEEPER_INPUT_{name}": value for name, value in inputs.items()})

    assert outcome.code == 2
    assert complaint in outcome.output


def test_a_service_that_never_listens_gives_no_verdict(repository, monkeypatch):
    monkeypatch.setattr("gatekeeper.integrations.gitlab.service.START_SECONDS", 0)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/ask"
        outcome = repository.job("probe", GATEKEEPER_INPUT_START="service", GATEKEEPER_URL=url)

    assert outcome.code == 3
    assert "did not listen" in outcome.output


def test_evidence_about_another_image_is_not_certified(repository):
    repository.run("keygen")
    gate(repository)
    outcome = repository.job("certify", GATEKEEPER_IMAGE=IMAGE)

    assert outcome.code == 1
    assert "not about this pipeline's image" in outcome.output


def test_the_certified_digest_gets_a_tag_so_that_the_registry_keeps_it(containers, project):
    image = containers.harbor("tagged")
    project.run("keygen")
    project.run("approve", "--yes")
    variables = {"GATEKEEPER_IMAGE": image, "GATEKEEPER_URL": project.agent.url, "CI_REGISTRY": containers.registry}
    variables["GATEKEEPER_LEDGER"] = "ledger"

    for name in ("probe", "gate", "certify"):
        outcome = job(project, name, **variables)
        assert outcome.code == 0, outcome.output
    with urlopen(f"http://{containers.registry}/v2/tagged/tags/list") as reply:
        assert f"certified-{image[-64:]}" in json.load(reply)["tags"]


def test_a_service_is_not_judged_as_a_release_that_came_after_it(ferry):
    service = {"GATEKEEPER_INPUT_START": "service", "GATEKEEPER_INPUT_URL": ferry.agent.url}
    service["GATEKEEPER_LEDGER"] = str(ferry.folder / ".gatekeeper/ledger")
    job(ferry, "recheck-prepare", **service)
    prepared = dict(line.split("=", 1) for line in (ferry.folder / "gatekeeper.env").read_text().splitlines())
    assert prepared["GATEKEEPER_IMAGE"] == ferry.image
    assert job(ferry, "recheck-probe", **service, **prepared).code == 0

    ferry.run("check", "--image", IMAGE.replace("ab", "cd"))
    ferry.run("certify", "gatekeeper-out")

    assert job(ferry, "recheck-probe", **service, **prepared).code == 3
    assert job(ferry, "recheck", **service).code == 3
