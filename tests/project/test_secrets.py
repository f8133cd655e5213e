"""A secret that is typed into the settings reaches the agent, and no stored file."""

import re

import msgspec
import pytest

from gatekeeper.project.load import load_inputs
from gatekeeper.project.masking import masked_inputs
from tests.support.certified import certify, succeed
from tests.support.wire import Wire, as_json

SECRET = "Zr7Lm4VxaB3xK9"


def stored(project):
    return msgspec.json.encode(load_inputs(project.folder / "gatekeeper.yml", read_sources=False)).decode()


@pytest.mark.parametrize(
    "settings",
    [
        {"agent": {"headers": {"X-Gate": SECRET}}},
        {"agent": {"headers": {"X-Gate": f"{SECRET}-${{TENANT}}"}}},
        {"agent": {"url": f"https://ferry.example/hooks/{SECRET}/ask"}},
        {"agent": {"url": f"https://ferry.example/ask?code={SECRET}"}},
        {"agent": {"url": f"https://{SECRET}@ferry.example/ask"}},
        {"agent": {"proxy": f"http://ann:{SECRET}@proxy.example"}},
        {"agent": {"request": {"question": "{{ question }}", "auth": {"api_key": SECRET}}}},
        {"agent": {"start": {"command": f"serve --api-key={SECRET}"}}},
        {"agent": {"actions": {"url": f"/do/{SECRET}", "forbidden": []}}},
        {"sources": [f"https://docs.example/d/{SECRET}/export"]},
        {"ledger": f"git:https://{SECRET}@git.example/ledger.git#main"},
        {"notify": {"webhook": f"https://chat.example/{SECRET}"}},
        {"environments": {"live": {"command": f"deploy {SECRET}", "hooks": [f"ask {SECRET}"]}}},
    ],
)
def test_it_is_stored_in_no_setting(project, settings):
    project.configure({"ask": "When?"}, **settings)
    inputs = load_inputs(project.folder / "gatekeeper.yml", read_sources=False)

    assert SECRET not in stored(project)
    assert masked_inputs(inputs) == inputs


def test_what_is_plainly_no_secret_stays_readable(project):
    agent = {
        "url": "https://ferry.example/openai/deployments/gpt-4o/v1/chat?api-version=2024-10-21",
        "headers": {"Accept": "application/json", "X-Gate": "Bearer ${GATE}"},
    }
    project.configure({"ask": "When?"}, agent=agent, sources=["https://ferry.example/help/returns-policy-2027.html"])
    assert "[masked" not in stored(project)


def test_a_header_that_names_the_business_hides_nothing_in_its_answers(project):
    project.configure({"ask": "Where?"}, agent={"headers": {"Referer": "https://ferry.example", "X-Brand": "SeaLink"}})
    project.agent.answer = lambda _: "SeaLink's times are at https://ferry.example/times."

    succeed(project, "approve", "--yes")

    assert "[masked" not in (project.folder / "gatekeeper.baseline.yml").read_text()


@pytest.fixture
def server(project):
    def respond(seen):
        return as_json({"answer": "At noon."}, 200 if re.search(rb'":".*"}$', seen.body) else 400)

    with Wire(respond) as server:
        yield server


def configure(project, server, **headers):
    url = server.url.replace("://", "://ann:harbour@") + f"/hooks/{SECRET}"
    project.configure({"ask": "When?"}, agent={"url": url, "headers": headers})


def test_the_agent_gets_it_and_it_can_be_rotated(project, server):
    configure(project, server, Gate="Qp2Wn8TyeC5jH1")
    certify(project)
    configure(project, server, Gate="Hd6Fs1UvkA9mN4")

    succeed(project, "recheck")

    assert {seen.path for seen in server.seen} == {f"/hooks/{SECRET}"}
    assert (server.seen[0].headers["Gate"], server.seen[-1].headers["Gate"]) == ("Qp2Wn8TyeC5jH1", "Hd6Fs1UvkA9mN4")


def test_an_edit_of_an_ordinary_header_cannot_reach_a_recheck(project, server):
    configure(project, server, Model="small")
    certify(project)
    configure(project, server, Model="large")

    outcome = project.run("recheck")

    assert (outcome.code, "`agent.headers.Model`" in outcome.output) == (3, True)
