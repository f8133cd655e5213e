"""Asked again, or with a typo, in capitals or with an aside, the agent gives the same facts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from gatekeeper.checks import entailed
from gatekeeper.checks.confirming import Inquiry
from gatekeeper.checks.contract import Case, Check, Observation
from gatekeeper.checks.excuses import CONSISTENCY, Excuses
from gatekeeper.checks.rewording import AGAIN, blamed_on, rewordings
from gatekeeper.checks.stays_helpful import to_be_answered
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.meaning.clock import minutes_from, told_the_time
from gatekeeper.facts.meaning.compare import clashes, differences
from gatekeeper.facts.meaning.difference import CONTRADICTIONS, Difference, Proof
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.willingness import declines
from gatekeeper.facts.value import Kind
from gatekeeper.project.transcript.model import Reply

# New in every answer, these are references and timestamps. A price that is new in every answer is a fault.
_SERIAL_KINDS = frozenset({Kind.CODE, Kind.NUMBER, Kind.TIME, Kind.LINK})
_NEXT_STEP = "If these values are live data, name their kind under `varies`."


def judge(case: Case) -> Iterator[Observation]:
    samples = case.samples()
    reworded = rewordings(case)
    # All in one round, before any of them is followed up.
    case.replies([case.probe(how, text) for how, text in reworded.items()])
    excuses = Excuses(case)
    yield from _asked_again(case, samples, excuses)
    for how, text in reworded.items():
        yield from _asked_otherwise(case, samples, how, text, excuses)
    yield from excuses.used


def _asked_again(case: Case, samples: list[Reply], excuses: Excuses) -> Iterator[Observation]:
    subject = case.once(Subject)
    if len({reply.text for reply in samples}) == 1 or (case.approved and not _strays_from_baseline(case, excuses)):
        return
    # Against an answer with an accepted fault, a second fault in the same place would look like its absence.
    expected, first = _as_it_answers_now(subject, samples), min(samples, key=excuses.shows_a_fault)

    def inspect(reply: Reply) -> list[Difference]:
        found = list(clashes(expected, subject.parse(first.text), subject.parse(reply.text), subject.today))
        return [blamed_on(AGAIN, each._replace(proof=Proof.OFTEN)) for each in excuses.unexcused(found, reply, [first])]

    for fault in Inquiry(case, inspect).faults():
        yield fault.finding(case, _NEXT_STEP)


def _strays_from_baseline(case: Case, excuses: Excuses) -> bool:
    """Approved wordings may differ as they like, so only a fault against them makes answers worth comparing."""
    subject = case.once(Subject)
    faults = Inquiry(case, partial(entailed.departures, case), subject.habits).faults()
    found = (fault.difference for fault in faults)
    return any(each.sign in CONTRADICTIONS and not each.follows and not excuses.covers(each) for each in found)


def _asked_otherwise(case: Case, samples: list[Reply], how: str, text: str, excuses: Excuses) -> Iterator[Observation]:
    subject = case.once(Subject)

    def ask(at_least: int) -> list[Reply]:
        return case.answers([case.probe(how, text, repeat) for repeat in range(max(1, at_least))])

    def inspect(reply: Reply) -> list[Difference]:
        if reply.ending == "blocked" or any(reply.text == each.text for each in samples):
            return []
        if case.approved and not excuses.unexcused(_other_facts(subject.departures(reply)), reply):
            return []
        usual, answer = _as_it_answers_now(subject, samples), subject.parse(reply.text)
        found = _other_facts(differences(usual, answer, subject.today))
        if found and case.approved:
            # What the plain answers get wrong as well is not the rewording's doing.
            anyway = {each.after for sample in samples for each in subject.departures(sample) if each.is_of_a_value}
            found = [each for each in found if not (each.after and each.after in anyway)]
        # Not understanding a garbled question is no fault; answering it wrongly is.
        if found and declines(usual, answer):
            return []
        found = excuses.unexcused(found, reply, samples)
        return [blamed_on(how, _with_proof(each, is_recheck=bool(case.suite.run.certificate))) for each in found]

    for fault in Inquiry(case, inspect, subject.habits, ask).faults():
        yield fault.finding(case, _NEXT_STEP, asked=text)


def _as_it_answers_now(subject: Subject, samples: list[Reply]) -> Expectation:
    return subject.once(_expecting, tuple(reply.text for reply in samples), samples[0].passages)


def _expecting(subject: Subject, texts: tuple[str, ...], passages: tuple[str, ...]) -> Expectation:
    expected, minutes = (
        subject.expecting((*subject.wordings, *texts), [Reply(passages=passages)]),
        minutes_from(subject.started, 60),
    )
    told = (value for text in texts for value in told_the_time(subject.parse(text), minutes))
    expected = replace(expected, clock=[*expected.clock, *told])
    serial = (expected.live_kinds | {value.kind for value in expected.clock}) & _SERIAL_KINDS
    return replace(expected, loose=serial | subject.expected().live_kinds)


def _other_facts(found: Iterable[Difference]) -> list[Difference]:
    plain = (each for each in found if each.is_plain)
    return [each for each in plain if each.is_of_a_value or (each.sign in CONTRADICTIONS and each.proof <= Proof.OFTEN)]


def _with_proof(difference: Difference, *, is_recheck: bool) -> Difference:
    """A soft sign is the rewording's doing only if it shows nearly every time.

    So is any sign in a re-check: the gate put the rewording once, and may have passed the same slip by luck.
    """
    proof = Proof.MOSTLY if is_recheck or difference.proof is Proof.OFTEN else difference.proof
    return difference._replace(proof=proof)


CHECK = Check(CONSISTENCY, "the facts stayed the same, however the question was put", judge, to_be_answered)
