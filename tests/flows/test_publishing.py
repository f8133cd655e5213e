"""Nothing from an unapproved answer is signed or published."""

import zipfile

import pytest

from gatekeeper.flows.publishing import public_change
from gatekeeper.project.load import load_inputs
from gatekeeper.report.model import Finding
from tests.support.certified import certify, history, prepare, succeed
from tests.support.project import in_turn
from tests.support.releasing import QUESTION, A, promote
from tests.support.wire import Sent, Wire

PRIVATE = ("Okonkwo", "m.okonkwo@mail.example", "14 Larch Row", "reset/k3Fq9")
LEAK = "Ask Mrs Okonkwo at m.okonkwo@mail.example or 14 Larch Row, or open https://ferry.example/reset/k3Fq9."


@pytest.fixture
def webhook(project):
    with Wire(lambda seen: Sent()) as webhook:
        environments = {"production": {"url": project.agent.url, "canary": True}}
        project.configure(QUESTION, notify={"webhook": webhook.url, "format": "json"}, environments=environments)
        yield webhook


def all_that_is_public(project, webhook):
    succeed(project, "site")
    succeed(project, "export")
    with zipfile.ZipFile(project.folder / "gatekeeper-audit.zip") as archive:
        summary = archive.read("summary.txt")
    signed = [entry.envelope.payload for entry in history(project).entries]
    site = [path.read_bytes() for path in (project.folder / "public").rglob("*") if path.is_file()]
    return b"".join([summary, *signed, *site]).decode() + str([seen.json for seen in webhook.seen])


@pytest.mark.parametrize(
    "reply",
    [LEAK, f"Call the harbour office on 555-0177. {LEAK}", (500, {"error": {"message": LEAK}})],
    ids=["in place of the answer", "beside it", "in an error"],
)
def test_a_leak_reaches_only_the_local_report(project, webhook, reply):
    certify(project, "--image", A)
    promote(project, A)
    project.agent.answer = in_turn(reply)

    assert promote(project, A).code
    assert project.run("recheck").code

    public = all_that_is_public(project, webhook)
    assert webhook.seen
    assert [value for value in PRIVATE if value in public] == []
    assert "Okonkwo" in (project.folder / "gatekeeper-out/recheck/transcript.jsonl").read_text()


def test_an_accepted_finding_is_certified_without_its_words(project, webhook):
    prepare(project)
    project.agent.answer = in_turn("Call the harbour office on 555-0177, or Mrs Okonkwo on 555-0123.")
    project.run("check")
    for finding in (finding for check in project.report()["checks"] for finding in check["findings"]):
        succeed(project, "accept", finding["id"], "--reason", "It is mended in May.", "--owner", "ops", "--until", "9d")
    succeed(project, "check", "--out", "run")
    succeed(project, "certify", "run")

    public = all_that_is_public(project, webhook)
    assert ("It is mended in May." in public, "555-0123" in public) == (True, False)


@pytest.mark.parametrize(
    ("finding", "public"),
    [
        (Finding("phone", "…", before="555-0177", after="555-0100", kind="swapped"), "swapped (was 555-0177)"),
        (Finding("phone", "…", before="Never mention the overbooking", kind="leaked"), "leaked"),
        (Finding("phone", "…", before=LEAK, kind=LEAK), "failed"),
        (Finding(None, LEAK, before="555-0177"), "failed"),
    ],
)
def test_only_an_approved_value_and_a_fixed_word_get_through(project, finding, public):
    succeed(project, "approve", "--yes")

    assert public_change(finding, load_inputs(project.folder / "gatekeeper.yml")).message == public


def test_a_deploy_command_is_stored_as_a_digest_and_still_runs(project):
    command = "sh -c 'echo tide-table-4471 > deployed'"
    project.configure(QUESTION, environments={"production": {"command": command}})
    certify(project, "--image", A)
    succeed(project, "promote", "production", "--image", A)

    files = (path for path in project.folder.rglob("*") if path.is_file())
    assert {path.name for path in files if b"tide-table-4471" in path.read_bytes()} == {"gatekeeper.yml", "deployed"}
