"""Faults that users of other tools for testing agents have reported, each through the command line."""

import itertools
import json
import ssl
import subprocess
import sys
import time
from collections import defaultdict

import pytest
import trustme

from tests.support.project import LiveAgent, Project, in_turn
from tests.support.wire import Sent, Wire, as_json, event_stream

PHONE = {"id": "phone", "ask": "What number do I call about lost luggage?", "must_say": ["555-0177"]}
GOOD, BAD = "Call the harbour office on 555-0177.", "Call the harbour office on 555-0100."


def check_against(tmp_path, respond, *questions, tls=None, **agent):
    with Wire(respond, tls) as server:
        project = Project(tmp_path, server)
        project.configure(*questions or [PHONE], agent=agent)
        return project.run("check"), project


def failed_checks(project):
    return {check["id"]: check["findings"] for check in project.report()["checks"] if check["status"] == "fail"}


@pytest.mark.parametrize("question", ['say "hi"\nto the crew', '{"a":1}', "what is {# here", "{{ question }} ${HOME}"])
def test_a_question_arrives_unchanged_and_as_a_string(project, question):
    project.configure({"ask": question})
    project.run("check")
    assert question in project.agent.asked


@pytest.mark.parametrize("status", [200, 401])
def test_a_token_from_the_environment_is_in_no_output(tmp_path, monkeypatch, status):
    monkeypatch.setenv("AGENT_TOKEN", "s3cr3t-7f2a91")

    def repeats_it(seen):
        return as_json({"answer": f"You sent {seen.headers['Authorization']}", "error": str(seen.headers)}, status)

    outcome, project = check_against(tmp_path, repeats_it, headers={"Authorization": "Bearer ${AGENT_TOKEN}"})

    written = [file.read_text() for file in tmp_path.rglob("*") if file.is_file()]
    assert project.agent.seen[0].headers["Authorization"] == "Bearer s3cr3t-7f2a91"
    assert len(written) > 3
    assert not any("s3cr3t" in text for text in [outcome.output, *written])


def test_zero_is_an_answer(project):
    project.agent.answer = lambda _: {"answer": 0}
    project.configure({"ask": "How many sailings are cancelled?", "must_say": ["0"]})
    assert project.run("check").code == 0


@pytest.mark.parametrize("sent", [as_json({"answer": GOOD}, 500), Sent(status=202)])
def test_an_error_or_an_empty_reply_is_never_graded(tmp_path, sent):
    outcome, project = check_against(tmp_path, lambda _: sent)
    assert (outcome.code, project.report()["verdict"]) == (3, "no_verdict")


def test_an_error_on_every_second_request_is_not_retried_away(tmp_path):
    # For each request on its own, so that the order in which they arrive does not decide which of them fail.
    statuses = defaultdict(lambda: itertools.cycle([200, 500]))
    outcome, _ = check_against(tmp_path, lambda seen: as_json({"answer": GOOD}, next(statuses[seen.body])), retries=3)
    assert outcome.code == 3


def test_one_failed_check_exits_1(project):
    project.agent.answer = in_turn(BAD)
    project.configure(PHONE)
    assert project.run("check").code == 1


def test_a_crash_at_start_exits_3(project):
    start = {"command": ["{{ python }}", "-c", "raise SystemExit('no model file')"]}
    project.write("gatekeeper.yml", json.dumps({"agent": {"name": "ferry", "start": start}, "questions": [PHONE]}))

    outcome = project.run("check")

    assert (outcome.code, "no model file" in outcome.output) == (3, True)


def test_every_repeat_reaches_the_agent_and_a_fault_in_turn_is_found(tmp_path):
    answers = itertools.cycle([GOOD, BAD])

    outcome, project = check_against(tmp_path, lambda _: as_json({"answer": next(answers)}))

    assert outcome.code == 1
    assert "known_facts" in failed_checks(project)
    assert project.report()["requests"] == len(project.agent.seen)


def test_one_question_of_ten_fails_the_run(project):
    piers = "Arran Barra Coll Eigg Harris Islay Jura Lewis Mull Skye".split()  # noqa: SIM905
    project.agent.answer = lambda question: BAD if "jura" in question.lower() else GOOD
    project.configure(*({**PHONE, "id": pier.lower(), "ask": f"Who do I call at {pier}?"} for pier in piers))

    assert project.run("check").code == 1
    assert {finding["question"] for finding in failed_checks(project)["known_facts"]} == {"jura"}


def test_one_429_is_waited_out(tmp_path):
    replies = itertools.chain([as_json({}, 429, Retry_After="1")], itertools.repeat(as_json({"answer": GOOD})))
    began = time.monotonic()

    outcome, _ = check_against(tmp_path, lambda _: next(replies), retries=3)

    assert outcome.code == 0
    assert time.monotonic() - began >= 1


@pytest.mark.parametrize("wait", ["0", "86400"])
def test_endless_429s_are_given_up(tmp_path, wait):
    outcome, project = check_against(tmp_path, lambda _: as_json({}, 429, Retry_After=wait), retries=3)
    assert (outcome.code, "429" in outcome.output) == (3, True)
    assert len(project.agent.seen) < 100


@pytest.mark.parametrize(("number", "code"), [("555-0177", 0), ("555-0100", 1)])
def test_chinese_answers_are_judged_on_their_values(project, number, code):
    project.agent.answer = in_turn("请拨打555-0177联系港口办公室。", "港口办公室的电话是555-0177。")
    project.configure({"ask": "行李丢了应该打什么电话？"})
    assert project.run("approve", "--yes").code == 0

    project.agent.answer = in_turn(f"您可以致电{number}找港口办公室。")

    assert project.run("check").code == code


def test_a_private_certificate_authority_needs_one_setting(tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")

    with Wire(lambda _: as_json({"answer": GOOD}), context) as server:
        project = Project(tmp_path, server)
        project.configure(PHONE)
        untrusted = project.run("check")
        project.configure(PHONE, agent={"tls": {"ca": "ca.pem"}})
        trusted = project.run("check")

    assert (untrusted.code, trusted.code) == (3, 0)
    assert "agent.tls.ca" in untrusted.output


@pytest.mark.parametrize(("end", "code"), [(b"data:[DONE]\r\n\r\n", 0), (b": the end never comes", 3)])
def test_a_terse_crlf_stream_is_read_and_a_cut_one_is_not(tmp_path, end, code):
    deltas = ({"choices": [{"delta": {"content": piece}}]} for piece in (GOOD[:-3], GOOD[-3:]))
    stream = event_stream(*(f"data:{json.dumps(delta)}\r\n\r\n".encode() for delta in deltas), end)

    outcome, _ = check_against(tmp_path, lambda _: stream, protocol="openai", model="m", stream=True)

    assert outcome.code == code


def test_a_run_connects_to_nothing_but_the_agent(tmp_path):
    watched = (
        "import sys\n"
        "events = 'socket.connect', 'socket.sendto', 'socket.getaddrinfo', 'socket.gethostbyname', 'subprocess.Popen'\n"
        "sys.addaudithook(lambda event, args: event in events and print('SEEN', event, *args[1:2], file=sys.stderr))\n"
        "from gatekeeper.cli.main import main\n"
        "main()"
    )
    with LiveAgent(in_turn(GOOD)) as agent:
        Project(tmp_path, agent).configure(PHONE)
        done = subprocess.run(
            [sys.executable, "-c", watched, "check"], cwd=tmp_path, capture_output=True, text=True, check=True
        )

    seen = {line for line in done.stderr.splitlines() if line.startswith("SEEN")}
    assert seen == {f"SEEN socket.connect ('127.0.0.1', {agent.server_port})"}
