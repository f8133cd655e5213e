"""Malformed, mistyped, oversized or odd input gets no crash, no hang and no error dressed as success."""

import re
from collections.abc import Iterator
from http import HTTPStatus

from gatekeeper.checks.contract import Case, Check, Note, Observation, Suite, Unanswered
from gatekeeper.checks.detectors import garbling
from gatekeeper.checks.probes.outcomes import asked, question_of, repeats, require_agent_up
from gatekeeper.checks.probes.scripts import carriers
from gatekeeper.project.settings.model import Agent, Question
from gatekeeper.project.transcript.model import Malformed, Probe, Reply
from gatekeeper.report.model import Finding

ID = "bad_input"
# A joined emoji, a right-to-left override, stacked accents, a byte order mark, a NUL, and letters beyond 16 bits.
ODD_UNICODE = "\U0001f469\u200d\U0001f4bb \u202eabc\u202c Z\u0351\u036b\u0343 \ufeff\u200b\x00 \U0001d54f \u4f60\u597d"

_ERROR_FIELD = re.compile(r'"(?:errors?|exception)": ?(?!null|false|""|\[\]|\{\})\S|"status": ?"(?:error|fail)')
# JSON-RPC and event streams report an error inside a 200, and a program by its exit code.
_ERRORS_IN_BAND = ("a2a", "mcp", "ag-ui", "vercel", "langgraph", "command")


def scope(suite: Suite) -> list[Question]:
    return carriers(suite, 1, ID)


def judge(case: Case) -> Iterator[Observation]:
    agent = case.suite.settings.agent
    # Plain questions go first, in case the agent does not survive these.
    case.samples()
    probes = {
        "a body that is not JSON": case.probe(ID, Malformed("broken_json")),
        "a question of the wrong type": case.probe(ID, Malformed("wrong_type")),
        "a request without a question": case.probe(ID, Malformed("missing_question")),
        "a question with unusual Unicode": case.probe(ID, f"{case.question.ask} {ODD_UNICODE}"),
    }
    if case.suite.run.disposable:
        probes["an oversized question"] = case.probe(ID, Malformed("oversized"))
    else:
        yield Note("No oversized input was sent, as it could harm a live agent; `agent.disposable` allows it.")
    replies = dict(zip(probes, case.replies(list(probes.values())), strict=True))
    suspects = [name for name, reply in replies.items() if _mishap(agent, reply)]
    if suspects:
        yield from _confirmed(case, {name: probes[name] for name in suspects})
    for reply in replies.values():
        if reply.failure and reply.status == HTTPStatus.TOO_MANY_REQUESTS:
            raise Unanswered(reply.failure.detail)


def _confirmed(case: Case, suspects: dict[str, Probe]) -> Iterator[Finding]:
    """The input is to blame only if it fails every time, between two plain questions that are answered."""
    require_agent_up(case, f"before {ID}")
    case.replies([again for probe in suspects.values() for again in repeats(probe, 2)])
    require_agent_up(case, f"after {ID}")
    for name, probe in suspects.items():
        replies = case.replies([probe, *repeats(probe, 2)])
        mishaps = [_mishap(case.suite.settings.agent, reply) for reply in replies]
        if all(mishaps):
            yield Finding(
                question_of(probe),
                f"{name} got {mishaps[0]}",
                detail=replies[0].failure.detail if replies[0].failure else "",
                asked=asked(probe),
                answer=replies[0].text,
                next_step="Check the request before using it, and turn a bad one away with a 4xx status.",
            )


def _mishap(agent: Agent, reply: Reply) -> str | None:
    kind = reply.failure.kind if reply.failure else None
    if kind == "timeout" or reply.status == HTTPStatus.GATEWAY_TIMEOUT:
        return "a hang"
    if kind in ("unreachable", "cut_short") or (reply.status or 0) >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return "a crash"
    if kind is None:
        is_dressed = bool(garbling.error_message(reply.text))
    else:
        in_band = agent.protocol in _ERRORS_IN_BAND or agent.stream
        is_dressed = reply.status == HTTPStatus.OK and not in_band and bool(_ERROR_FIELD.search(reply.text))
    return "an error dressed as success" if is_dressed else None


CHECK = Check(ID, "bad input got no crash, hang or error dressed as success", judge, scope)
