"""The client against the stand-in, and the stand-in against GitHub's OpenAPI description."""

import time

import pytest

from gatekeeper.integrations.forge.rest import ForgeError
from gatekeeper.integrations.github.api import GitHubApi
from gatekeeper.integrations.github.server import required_remote
from tests.support.github.issues import add_issue
from tests.support.github.routing import Token
from tests.support.github.server import ADMIN_TOKEN, STRANGER


@pytest.fixture
def api(github):
    return GitHubApi(required_remote())


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(time, "sleep", (slept := []).append)
    return slept


@pytest.mark.parametrize(
    ("call", "violation"),
    [
        (lambda api: api.get("incidents", object), "no such operation"),
        (lambda api: api.get("issues", object, label="a"), "no field label"),
        (lambda api: api.get("issues", object, state="opened"), "'opened' is not one of"),
        (lambda api: api.change("PATCH", "issues/1", state_event="close"), "no field state_event"),
        (lambda api: api.get("issues", object), "$[0].number"),
    ],
)
def test_the_description_refuses_a_wrong_request_or_reply(api, github, call, violation):
    add_issue(github, STRANGER, "A title", "A body")["number"] = "1"

    with pytest.raises(ForgeError):
        call(api)

    assert violation in github.violations.pop()


def test_a_spent_rate_limit_is_waited_out_until_its_reset(api, github, monkeypatch):
    github.remaining, github.reset = 0, time.time() + 30
    slept = []
    monkeypatch.setattr(time, "sleep", lambda seconds: (slept.append(seconds), setattr(github, "reset", 0)))

    assert api.every("issues", object) == []
    assert slept == [pytest.approx(30, abs=5)]


def test_a_reset_that_is_far_off_is_not_waited_for(api, github, pauses):
    github.remaining = 0

    with pytest.raises(ForgeError, match="over its rate limit"):
        api.every("issues", object)
    assert (pauses, len(github.calls)) == ([], 1)


@pytest.mark.parametrize(("status", "headers", "pause"), [(403, {"Retry-After": "7"}, 7), (429, {}, 60)])
def test_a_secondary_rate_limit_is_waited_out(api, github, pauses, status, headers, pause):
    github.fail("POST", "issues", status, headers=headers)

    api.post("issues", object, title="A title", body="A body")

    assert (pauses, len(github.issues)) == ([pause], 1)


def test_the_token_follows_no_link_to_another_server(api, github, gitlab, monkeypatch):
    monkeypatch.setattr(github, "page", lambda *_: (200, [], {"Link": f'<{gitlab.url}/api/v4/a>; rel="next"'}))

    with pytest.raises(ForgeError, match="did not answer as GitHub does"):
        api.every("issues", object)
    assert gitlab.calls == []


@pytest.mark.parametrize("token", ["a job's own", "a person's"])
def test_a_strangers_copy_of_a_marker_holds_back_no_issue(ferry, github, monkeypatch, token):
    if token == "a person's":
        monkeypatch.setenv("GATEKEEPER_GITHUB_TOKEN", ADMIN_TOKEN)
    ferry.spoil()
    ferry.run("recheck")
    github.issues[0].update(user=Token("stranger").user, labels=[])

    ferry.run("recheck")
    github.issues[1].update(labels=[])
    ferry.run("recheck")

    assert len(github.tickets()) == 2


def test_an_internal_repositorys_issue_quotes_no_answer(ferry, github):
    github.settings["visibility"] = "internal"
    ferry.spoil()
    ferry.run("recheck")

    assert "555-0100" not in github.tickets()[0].body


def test_an_agent_that_fails_everywhere_still_fits_in_an_issue(project, github):
    project.configure(*({"id": f"q{n}", "ask": f"{'What number do I call? ' * 20}{n}"} for n in range(40)))
    project.agent.answer = lambda question: f"Call 555-0177. {'We are glad to help. ' * 40}"
    for command in (["keygen"], ["approve", "--yes"], ["check"], ["certify", "gatekeeper-out"]):
        assert project.run(*command).code == 0
    project.agent.answer = lambda question: f"Call 555-0100 or 555-0101 or 555-0102. {'We are glad to help. ' * 40}"

    project.run("recheck")

    assert "## What to do" in github.tickets()[0].body
