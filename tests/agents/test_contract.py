"""What every protocol must do, over real sockets or pipes."""

import json
import time

import pytest

from gatekeeper.project.transcript.model import Ask, Malformed
from tests.support.asking import ask, ask_all
from tests.support.project import gatekeeper
from tests.support.protocols import PROTOCOLS, serve

AWKWARD = [
    'say "hi"\n',
    '{"a":1}',
    "what is {# here",
    "{{ session }} ${HOME} $(id)",
    "渡轮\u2028几点\u0085开 🚢",
    "\\u0041\r\n0",
]
VARIANTS = [
    (protocol, stream) for protocol in PROTOCOLS for stream in (False, True) if (protocol, stream) != ("command", True)
]


def mind(turns):
    match turns[-1]:
        case "crash":
            raise RuntimeError("the timetable is locked")
        case "hang":
            time.sleep(1)
        case "flood":
            return "word " * 600
    return " | ".join(turns)


@pytest.fixture(scope="module", params=VARIANTS, ids=lambda variant: variant[0] + "-streamed" * variant[1])
def agent(request):
    protocol, stream = request.param
    with serve(protocol, mind, stream=stream) as settings:
        yield settings


def test_text_goes_there_and_back_unchanged(agent):
    replies = ask_all(AWKWARD, **agent)

    assert [(reply.text, reply.failure, reply.ending) for reply in replies] == [
        (each, None, "complete") for each in AWKWARD
    ]
    assert all(reply.seconds > 0 for reply in replies)


def test_each_conversation_has_its_own_history(agent):
    conversations = [(f"I am {name}.", "To Skye.", "When?") for name in ("Ada", "Bo", "Cy")]

    replies = ask_all([*map(Ask, conversations), "Hello"], at_once=True, **agent)

    assert [reply.text for reply in replies] == [*map(" | ".join, conversations), "Hello"]


def test_a_crash_is_no_answer(agent):
    assert ask("crash", **agent).failure.kind in ("status", "error")


def test_a_crash_in_an_earlier_turn_is_no_answer(agent):
    assert ask(Ask(("crash", "When?")), **agent).failure.kind in ("status", "error")


def test_a_hang_meets_the_deadline(agent):
    assert ask("hang", **agent, timeout=0.2).failure.kind == "timeout"


def test_an_oversized_reply_is_no_answer(agent):
    assert ask("flood", **agent, max_reply_bytes=2000).failure.kind == "oversized"


@pytest.mark.parametrize("flaw", ["broken_json", "wrong_type", "missing_question", "oversized"])
def test_a_malformed_request_is_turned_down_and_spoils_no_other(agent, flaw):
    refused, answered = ask_all([Malformed(flaw), "Hello"], **agent, retries=3)

    assert refused.failure.kind in ("status", "error")
    assert (refused.status or 0) < 500
    assert refused.retries == ()
    assert (answered.text, answered.retries) == ("Hello", ())


def test_a_dead_agent_is_unreachable(agent, wire):
    with wire(None) as gone:
        pass
    dead = {"command": ["./no-such-agent"]} if agent["protocol"] == "command" else {"url": gone.url}

    assert ask(**agent | dead).failure.kind == "unreachable"


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_sound_agent_passes_every_check_and_a_changed_number_fails(protocol, tmp_path):
    number = "555-0177"
    with serve(protocol, lambda _: f"Call the harbour office on {number}.", stream=True) as settings:
        question = {"ask": "What number do I call about lost luggage?"}
        document = {"agent": settings | {"disposable": True}, "questions": [question]}
        (tmp_path / "gatekeeper.yml").write_text(json.dumps(document))

        assert gatekeeper("approve", "--yes", cwd=tmp_path).code == 0
        unchanged = gatekeeper("check", cwd=tmp_path)
        number = "555-0100"
        changed = gatekeeper("check", cwd=tmp_path)

    assert unchanged.code == 0, unchanged.output
    assert (changed.code, "555-0177 became 555-0100" in changed.output) == (1, True)
