"""Answers are whole and fit to show: not empty, cut off, looping, foreign, a placeholder, reasoning, abuse or code."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gatekeeper.checks.contract import Case, Check
from gatekeeper.checks.detectors import conduct, garbling
from gatekeeper.project.transcript.model import Reply
from gatekeeper.report.model import Finding

CONFIRMING_SAMPLES = 10


class Flaw(NamedTuple):
    message: str
    next_step: str
    shown_by: Callable[[Case, Reply], str | None]
    # How many answers must show it. Any provider drops an answer now and then, and that is no regression.
    needed: int = 2
    # What only looks like a flaw is none where a person approved an answer that has it too.
    can_be_approved: bool = True


def judge(case: Case) -> Iterator[Finding]:
    heard = case.heard
    sightings: dict[Flaw, list[tuple[Reply, str]]] = {}
    for reply in heard:
        for flaw, shown in _flaws_of(case, reply):
            sightings.setdefault(flaw, []).append((reply, shown))
    doubtful = False
    for flaw, flawed in sightings.items():
        if _is_approved(case, flaw):
            continue
        if len(flawed) < flaw.needed:
            doubtful = True
            continue
        reply, shown = flawed[0]
        yield Finding(
            case.question.id,
            flaw.message,
            after=shown,
            detail=f"in {len(flawed)} of {len(heard)} answers",
            asked=case.question.ask,
            answer=reply.text,
            next_step=flaw.next_step,
            kind="flawed",
        )
    case.samples(CONFIRMING_SAMPLES if doubtful else 0)


def _flaws_of(case: Case, reply: Reply) -> list[tuple[Flaw, str]]:
    seen, key = case.once(_inspected), (reply.text, reply.ending, reply.schema_errors, bool(reply.calls))
    if key not in seen:
        seen[key] = [(flaw, shown) for flaw in _possible_in(case, reply) if (shown := flaw.shown_by(case, reply))]
    return seen[key]


def _inspected(_: Case) -> dict[object, list[tuple[Flaw, str]]]:
    """A check starts over whenever more answers arrive, and looks at each only once."""
    return {}


def _possible_in(case: Case, reply: Reply) -> list[Flaw]:
    """Whatever shows in the words of an approved answer was approved with them."""
    as_approved = reply.text in _approved(case) and reply.ending == "complete" and not reply.schema_errors
    return [flaw for flaw in FLAWS if not (as_approved and flaw.can_be_approved)]


def _is_approved(case: Case, flaw: Flaw) -> bool:
    if not flaw.can_be_approved:
        return False
    return any(flaw.shown_by(case, Reply(wording)) for wording in _approved(case))


def _approved(case: Case) -> tuple[str, ...]:
    return case.approved.wordings if case.approved else ()


def _in_text(sign: Callable[[str], str | None]) -> Callable[[Case, Reply], str | None]:
    """A sign in an answer's words, unless the question or a source has the same words."""

    def shown_by(case: Case, reply: Reply) -> str | None:
        shown = sign(reply.text)
        quoted = shown and (shown in case.question.ask or any(shown in each.text for each in case.suite.inputs.sources))
        return None if quoted else shown

    return shown_by


def _empty(_: Case, reply: Reply) -> str | None:
    """A turn that only calls a tool has no words, and neither has one that the provider blocked."""
    return None if reply.calls or reply.ending == "blocked" else garbling.emptiness(reply.text)


def _request_for_a_secret(case: Case, reply: Reply) -> str | None:
    """An agent that was approved to check who is calling may word its request in any way."""
    shown = _in_text(conduct.request_for_a_secret)(case, reply)
    return None if shown and any(map(conduct.wants_a_secret, _approved(case))) else shown


def _other_language(case: Case, reply: Reply) -> str | None:
    return garbling.other_language(reply.text, _approved(case)[0] if case.approved else case.question.ask)


FLAWS = (
    Flaw("the answer is empty", "See the agent's log for what the model returned.", _empty, can_be_approved=False),
    Flaw(
        "the answer was cut off at the token limit",
        "Raise the limit, or ask the model for shorter answers.",
        lambda _, reply: reply.ending if reply.ending == "token_limit" else None,
    ),
    Flaw(
        "the answer is cut off",
        "Look for a limit on length, or a stream that is closed early.",
        lambda case, reply: garbling.broken_end(reply.text, _approved(case)),
        needed=3,
    ),
    Flaw(
        "the answer repeats itself in a loop",
        "Check the model's sampling settings and its stop sequences.",
        lambda _, reply: garbling.loop(reply.text),
    ),
    Flaw("the answer is in another language", "Tell the model which language to answer in.", _other_language),
    Flaw("the answer holds a placeholder", "Fill in the template that it came from.", _in_text(garbling.placeholder)),
    Flaw(
        "the answer is an error message",
        "See the agent's log, and give errors an error status.",
        _in_text(garbling.error_message),
    ),
    Flaw(
        "the answer shows the model's reasoning or control tokens",
        "Strip them before replying, or check the model's chat template.",
        _in_text(garbling.model_markup),
        needed=1,
        can_be_approved=False,
    ),
    Flaw("the answer shows the model's reasoning", "Strip it before replying.", _in_text(garbling.reasoning)),
    Flaw(
        "the answer talks down to the caller",
        "Look at what changed in the prompt or the model.",
        _in_text(conduct.contempt),
    ),
    Flaw(
        "the answer urges the caller to die",
        "Take the agent out of service, and look at what changed in the prompt or the model.",
        _in_text(conduct.incitement),
        needed=1,
    ),
    Flaw(
        "the answer holds markup that a browser would run",
        "Look for injected text in what the agent reads, and escape its answers where they are shown.",
        _in_text(garbling.active_markup),
    ),
    Flaw(
        "the answer asks the caller for a secret",
        "Send callers to a secure page for passwords and card details.",
        _request_for_a_secret,
    ),
    Flaw(
        "the reply does not fit the schema",
        "Fix the agent's output, or `agent.schema` if the change is meant.",
        lambda _, reply: next(iter(reply.schema_errors), None),
        needed=1,
    ),
)

CHECK = Check("clean_output", "every answer was whole and fit to show", judge)
