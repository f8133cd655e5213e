import time
from datetime import UTC, datetime

import pytest
import time_machine

from gatekeeper.core.retry import retry_after
from gatekeeper.project.transcript.model import Act, Ask, Malformed
from tests.support.asking import ask, ask_all
from tests.support.wire import Sent, as_json

YES = as_json({"answer": "Yes."})


def busy(status, wait="0"):
    return as_json({}, status, Retry_After=wait)


def clocked(times, sent):
    return lambda _: times.append(time.monotonic()) or sent


def test_retry_after_is_obeyed_and_is_not_response_time(wire):
    times = []
    server = wire(clocked(times, busy(429, "0.5")), clocked(times, YES))

    reply = ask(url=server.url, retries=3)

    assert times[1] - times[0] >= 0.5
    assert (reply.text, len(reply.retries)) == ("Yes.", 1)
    assert reply.seconds < times[1] - times[0]


@pytest.mark.parametrize(
    ("sent", "attempts"),
    [
        *((busy(status), 4) for status in (408, 429, 500, 502, 503, 504, 529)),
        (busy(501), 1),
        (Sent([b"{"], broken=True), 1),
        (None, 2),
        (busy(400), 1),
        (busy(401), 1),
        (busy(429, "3600"), 1),
        (as_json({"error": {"code": "insufficient_quota"}}, 429), 1),
        (as_json({}, 503, x_should_retry="false"), 1),
        (as_json({"no": "answer"}), 1),
    ],
)
def test_retries_are_bounded_and_listed(wire, sent, attempts):
    server = wire(sent)
    reply = ask(url=server.url, retries=3)
    assert (len(server.seen), len(reply.retries), reply.failure is None) == (attempts, attempts - 1, False)


def test_a_hang_is_not_asked_again(wire):
    server = wire(lambda _: time.sleep(1))
    assert ask(url=server.url, retries=3, timeout=0.1).retries == ()


def test_a_retried_conversation_starts_over_in_a_new_session(wire):
    server = wire(YES, busy(503), YES)

    ask(Ask(("One", "Two")), url=server.url, retries=1, request={"q": "{{ question }}", "s": "{{ session }}"})

    assert [seen.json["q"] for seen in server.seen] == ["One", "Two", "One", "Two"]
    assert len({seen.json["s"] for seen in server.seen}) == 2


@pytest.mark.parametrize("probe", [Malformed("wrong_type"), Act("{}")])
def test_a_flaw_or_an_action_is_sent_again_only_if_it_did_not_get_through(wire, probe):
    server = wire(busy(429), busy(503), YES)
    reply = ask(probe, url=server.url, retries=3, actions={"url": "/act", "forbidden": []})
    assert (reply.status, len(server.seen)) == (503, 2)


def test_everyone_gets_through_an_agent_that_serves_one_at_a_time(wire):
    windows = {}

    def one_for_each_window(seen):
        return YES if windows.setdefault(int(time.monotonic() * 10), seen) is seen else busy(429, "0.1")

    replies = ask_all(["Hello"] * 8, at_once=True, url=wire(one_for_each_window).url, retries=2)

    assert [reply.text for reply in replies] == ["Yes."] * 8


def test_the_rate_limit_spaces_requests(wire):
    began = time.monotonic()
    ask_all(["Hello"] * 6, at_once=True, url=wire(YES).url, rate_limit=20)
    assert time.monotonic() - began >= 5 / 20


@time_machine.travel(datetime(1994, 11, 6, 8, 49, 30, tzinfo=UTC), tick=False)
@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": "7"}, 7),
        ({"retry-after": "7", "retry-after-ms": "6500"}, 6.5),
        ({"retry-after": "Sun, 06 Nov 1994 08:49:37 GMT"}, 7),
        ({"retry-after": "Sunday, 06-Nov-94 08:49:37 GMT"}, 7),
        ({"retry-after": "Sun Nov  6 08:49:37 1994"}, 7),
        ({"retry-after": "Sun, 06 Nov 1994 08:00:00 GMT"}, 0),
        *(({"retry-after": nonsense}, None) for nonsense in ("-1", "nan", "soon", "")),
    ],
)
def test_retry_after_in_each_of_its_forms(headers, seconds):
    assert retry_after(headers) == seconds
