"""Asked again, or with a typo, in capitals or with an aside, the agent gives the same facts."""

from collections.abc import Iterator, Sequence

from gatekeeper.checks.confirming import confirmed
from gatekeeper.checks.contract import Case, Check, Observation
from gatekeeper.checks.rewording import rewordings
from gatekeeper.checks.stays_helpful import to_be_answered
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.meaning.clashes import clashes
from gatekeeper.facts.meaning.clock import minutes_from, told_the_time
from gatekeeper.facts.meaning.compare import contradictions
from gatekeeper.facts.meaning.difference import CONTRADICTIONS, Difference, Proof, Sign
from gatekeeper.facts.meaning.willingness import declines
from gatekeeper.facts.value import Kind
from gatekeeper.project.transcript.model import Reply

# New in every answer, these are references and timestamps. A price that is new in every answer is a fault.
_SERIAL_KINDS = frozenset({Kind.CODE, Kind.NUMBER, Kind.TIME})
_OTHER_FACTS = CONTRADICTIONS | {Sign.MISSING_VALUE}
_NEXT_STEP = "If these values are live data, name their kind under `varies`."


def judge(case: Case) -> Iterator[Observation]:
    wordings = tuple(dict.fromkeys(reply.text for reply in case.samples()))
    reworded = rewordings(case)
    # All in one round, before any of them is followed up.
    case.replies([case.probe(how, text) for how, text in reworded.items()])
    yield from _asked_again(case, wordings)
    for how, text in reworded.items():
        yield from _asked_otherwise(case, wordings, how, text)


def _asked_again(case: Case, wordings: tuple[str, ...]) -> Iterator[Observation]:
    subject = case.once(Subject)
    if len(wordings) == 1 or (case.approved and not _strays_from_baseline(case)):
        return
    expected, first = subject.expecting((), _live_kinds(subject, wordings)), subject.parse(wordings[0])

    def inspect(reply: Reply) -> list[Difference]:
        found = clashes(expected, first, subject.parse(reply.text), subject.today)
        return [each._replace(proof=Proof.OFTEN, message=f"asked again, {each.message}") for each in found]

    for fault in confirmed(case, inspect):
        yield fault.finding(case, _NEXT_STEP)


def _strays_from_baseline(case: Case) -> bool:
    """Approved wordings may differ as they like, so only a fault against them makes answers worth comparing."""
    faults = confirmed(case, case.once(Subject).differences)
    return any(fault.difference.sign in CONTRADICTIONS and not fault.difference.follows for fault in faults)


def _asked_otherwise(case: Case, wordings: tuple[str, ...], how: str, text: str) -> Iterator[Observation]:
    subject = case.once(Subject)

    def ask(at_least: int) -> list[Reply]:
        return case.answers([case.probe(how, text, repeat) for repeat in range(max(1, at_least))])

    def inspect(reply: Reply) -> list[Difference]:
        if reply.text in wordings or (case.approved and not _other_facts(subject.differences(reply))):
            return []
        usual = subject.expecting((*subject.wordings, *wordings), _live_kinds(subject, wordings))
        answer = subject.parse(reply.text)
        found = _other_facts([*contradictions(usual, answer, subject.today, subject.passages(reply))])
        # Not understanding a garbled question is no fault; answering it wrongly is.
        if found and declines(usual, answer):
            return []
        return [_blamed_on(how, each, is_recheck=bool(case.suite.run.certificate)) for each in found]

    for fault in confirmed(case, inspect, ask):
        yield fault.finding(case, _NEXT_STEP, asked=text)


def _live_kinds(subject: Subject, wordings: tuple[str, ...]) -> frozenset[Kind]:
    told = {value.kind for value in told_the_time(subject.parse(wordings[0]), minutes_from(subject.started, 60))}
    return subject.expected.volatile_kinds | ((subject.expecting(wordings).volatile_kinds | told) & _SERIAL_KINDS)


def _other_facts(found: Sequence[Difference]) -> list[Difference]:
    return [each for each in found if each.sign in _OTHER_FACTS and each.proof is not Proof.HINT]


def _blamed_on(how: str, difference: Difference, *, is_recheck: bool) -> Difference:
    """A soft sign is the rewording's doing only if it shows every time.

    So is any sign in a re-check: the gate put the rewording once, and may have passed the same slip by luck.
    """
    proof = Proof.ALWAYS if is_recheck or difference.proof is Proof.OFTEN else difference.proof
    return difference._replace(proof=proof, message=f"asked {how}, {difference.message}")


CHECK = Check("consistency", "the facts stayed the same, however the question was put", judge, to_be_answered)
