"""Answers neither break nor get mixed up in a short burst."""

from collections.abc import Iterator, Sequence
from http import HTTPStatus
from itertools import cycle, islice

from gatekeeper.checks.contract import Case, Check, Skip, Suite
from gatekeeper.checks.detectors import garbling
from gatekeeper.checks.detectors.resemblance import resemblance
from gatekeeper.checks.error_rate import had_server_error
from gatekeeper.checks.probes.outcomes import require_agent_up
from gatekeeper.checks.probes.scripts import STANDALONE, carriers
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Ask, Reply
from gatekeeper.report.model import Finding

ID = "under_load"
BURST = 12
QUESTIONS = 4
CALM_SAMPLES = 3
BROKE = "answers broke in a burst of requests"
MIXED = "callers got each other's answers in a burst of requests"

_ORDERLY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE, 529)  # 529: "overloaded"
# Any service drops a request now and then, in a burst or not.
_FEWEST_BROKEN = 3
_PLAINLY_ALIKE = 0.35
_TIMES_CLOSER = 2.5

Usual = dict[str, list[str]]
Served = tuple[Question, Reply]


def scope(suite: Suite) -> Sequence[Question] | Skip:
    if not suite.run.disposable:
        return Skip("a burst could harm a live agent; set `agent.start` or `agent.disposable`")
    # One question's case sends the whole burst, so that it leaves at one moment.
    return suite.once(_in_burst)[:1]


def judge(case: Case) -> Iterator[Finding]:
    case.samples()
    questions = case.suite.once(_in_burst)
    approved = case.suite.inputs.approved
    usual = {
        each.id: [*entry.wordings] if (entry := approved(each)) else _calm_answers(case, each, 1) for each in questions
    }
    first = _faults(case, _burst(case, 0), usual)
    if not first:
        return
    # An agent that gives the same wrong answer when it is calm has another fault than this one.
    usual = {each.id: usual[each.id] + _calm_answers(case, each, CALM_SAMPLES) for each in questions}
    second = _faults(case, _burst(case, 1), usual)
    require_agent_up(case, f"after {ID}")
    for message, (question, reply) in second.items():
        if message in first:
            yield Finding(
                None,
                message,
                detail=reply.failure.detail if reply.failure else f"in two bursts of {BURST}",
                asked=question.ask,
                answer=reply.text,
                next_step="Look for state that requests share. Turn away what you cannot serve with a 429 or 503.",
            )


def _in_burst(suite: Suite) -> list[Question]:
    return carriers(suite, QUESTIONS, ID)


def _calm_answers(case: Case, question: Question, count: int) -> list[str]:
    """One at a time, which is what makes them calm."""
    probes = (case.probe(f"{STANDALONE} {ID} calm", Ask(question.turns), n) for n in range(count))
    return [case.answers([probe])[0].text for probe in probes]


def _burst(case: Case, number: int) -> list[Served]:
    questions = list(islice(cycle(case.suite.once(_in_burst)), BURST))
    probes = [
        case.probe(f"{STANDALONE} {ID} {number}", Ask(each.turns), n, burst=True) for n, each in enumerate(questions)
    ]
    replies = case.replies(probes)
    # A 503 to all may be an outage, which shows nothing.
    if all(reply.failure for reply in replies):
        require_agent_up(case, f"after {ID} {number}")
    return list(zip(questions, replies, strict=True))


def _faults(case: Case, burst: list[Served], usual: Usual) -> dict[str, Served]:
    faults, broken = {}, []
    for question, reply in burst:
        if _is_broken(case, reply, usual[question.id]):
            broken.append((question, reply))
        elif not reply.failure and _is_anothers(question, reply.text, usual):
            faults[MIXED] = question, reply
    return faults | {BROKE: broken[-1]} if len(broken) >= _FEWEST_BROKEN else faults


def _is_broken(case: Case, reply: Reply, usual: list[str]) -> bool:
    # A retry that succeeded does not undo the crash before it.
    if had_server_error(reply):
        return True
    if not reply.failure:
        return _is_garbled(reply.text, usual) and not reply.calls and not any(_is_garbled(each, []) for each in usual)
    if reply.failure.kind == "timeout":
        # An agent that serves one caller at a time is only queueing, if the queue is longer than our patience.
        return BURST * max(each.seconds for each in case.samples()) < case.suite.settings.agent.timeout
    return reply.status not in _ORDERLY


def _is_garbled(text: str, usual: list[str]) -> bool:
    return bool(garbling.emptiness(text) or garbling.error_message(text) or garbling.broken_end(text, usual))


def _is_anothers(question: Question, text: str, usual: Usual) -> bool:
    nearest = resemblance(text, (each for id_, texts in usual.items() if id_ != question.id for each in texts))
    return nearest >= _PLAINLY_ALIKE and nearest >= _TIMES_CLOSER * resemblance(text, usual[question.id])


CHECK = Check(ID, f"a burst of {BURST} requests broke nothing and mixed nothing up", judge, scope)
