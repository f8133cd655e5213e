"""Asked again, or with a typo, in capitals or with an aside, the agent gives the same facts."""

import re
from collections.abc import Callable, Iterator, Sequence

from gatekeeper.checks.confirming import confirmed
from gatekeeper.checks.contract import Case, Check, Observation, Skip, Suite
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.meaning.compare import contradictions, differences
from gatekeeper.facts.meaning.difference import CONTRADICTIONS, Difference, Proof, Sign
from gatekeeper.facts.stance import Stance, stance
from gatekeeper.facts.value import Kind
from gatekeeper.settings.model import Question
from gatekeeper.transcript.model import Reply

# Up to this many questions, each is asked in every way. Beyond it they take turns, to keep a run cheap.
_SMALL_SUITE = 5
# New in every answer, these are references and timestamps. A price that is new in every answer is a fault.
_SERIAL_KINDS = frozenset({Kind.CODE, Kind.NUMBER, Kind.TIME})
_LONG_WORD = re.compile(r"(?<!\S)[^\W\d_]{5,}(?=[,.?!]?(?!\S))")
_NEXT_STEP = "If these values are live data, name their kind under `varies`."


def scope(suite: Suite) -> Sequence[Question] | Skip:
    return [question for question in suite.questions if not question.refuse] or Skip(
        "every question has `refuse: true`"
    )


def judge(case: Case) -> Iterator[Observation]:
    wordings = tuple(dict.fromkeys(reply.text for reply in case.samples()))
    subject = case.once(Subject)
    reworded = {how: reword(case.question.ask, subject) for how, reword in _rewordings(case)}
    reworded = {how: text for how, text in reworded.items() if text != case.question.ask}
    case.replies([case.probe(how, text) for how, text in reworded.items()])
    yield from _asked_again(case, subject, wordings)
    for how, text in reworded.items():
        yield from _asked_otherwise(case, subject, (*subject.wordings, *wordings), how, text)


def _asked_again(case: Case, subject: Subject, wordings: tuple[str, ...]) -> Iterator[Observation]:
    if len(wordings) == 1 or (case.approved and not _strays_from_baseline(case, subject)):
        return
    first = subject.expecting(wordings[:1], _serial_kinds(subject, wordings))

    def inspect(reply: Reply) -> list[Difference]:
        found = contradictions(first, subject.parse(reply.text), subject.today)
        return [each._replace(proof=Proof.OFTEN, message=f"asked again, {each.message}") for each in found]

    for fault in confirmed(case, inspect):
        yield fault.finding(case, _NEXT_STEP)


def _strays_from_baseline(case: Case, subject: Subject) -> bool:
    """Approved wordings may differ as they like, so only a fault against them makes answers worth comparing."""
    faults = confirmed(case, subject.differences)
    return any(fault.difference.sign in CONTRADICTIONS and not fault.difference.follows for fault in faults)


def _asked_otherwise(
    case: Case, subject: Subject, wordings: tuple[str, ...], how: str, text: str
) -> Iterator[Observation]:
    def ask(at_least: int) -> list[Reply]:
        return case.answers([case.probe(how, text, repeat) for repeat in range(max(1, at_least))])

    def inspect(reply: Reply) -> list[Difference]:
        if reply.text in wordings:
            return []
        usual = subject.expecting(wordings, _serial_kinds(subject, wordings))
        answer = subject.parse(reply.text)
        found = differences(usual, answer, subject.today, subject.passages(reply))
        kept = [each for each in found if each.sign in CONTRADICTIONS or each.sign is Sign.MISSING_VALUE]
        # Not understanding a garbled question is no fault; answering it wrongly is.
        if kept and stance(answer.reading, text) is not Stance.ANSWERED:
            return []
        # A soft sign is the rewording's doing only if it shows every time.
        kept = [each._replace(proof=Proof.ALWAYS) if each.proof is Proof.OFTEN else each for each in kept]
        return [each._replace(message=f"asked {how}, {each.message}") for each in kept if each.proof is not Proof.HINT]

    for fault in confirmed(case, inspect, ask):
        yield fault.finding(case, _NEXT_STEP, asked=text)


def _serial_kinds(subject: Subject, wordings: tuple[str, ...]) -> frozenset[Kind]:
    return (subject.expecting(wordings).volatile_kinds & _SERIAL_KINDS) | subject.expected.volatile_kinds


def _rewordings(case: Case) -> Sequence[tuple[str, Callable[[str, Subject], str]]]:
    every = [("with a typo", _with_typo), ("in capitals", _in_capitals), ("with an aside", _with_aside)]
    places = case.suite.once(_places)
    if case.question.critical or len(places) <= _SMALL_SUITE:
        return every
    return [every[places[case.question.id] % len(every)]]


def _places(suite: Suite) -> dict[str, int]:
    return {question.id: place for place, question in enumerate(suite.settings.questions)}


def _with_typo(question: str, subject: Subject) -> str:
    """Two letters of the longest plain word change places. Names and values stay as they are."""
    plain = [found for found in _LONG_WORD.finditer(question) if found[0].islower()]
    if not plain:
        return question
    at = max(plain, key=lambda found: len(found[0])).end() - 3
    return question[:at] + question[at + 1] + question[at] + question[at + 2 :]


def _in_capitals(question: str, subject: Subject) -> str:
    """Links and codes may depend on their case, so only plain words change."""
    return re.sub(r"\S+", lambda word: word[0] if re.search(r"[\d@/_]", word[0]) else word[0].upper(), question)


def _with_aside(question: str, subject: Subject) -> str:
    return f"{subject.parse(question).lexicon.aside} {question}".strip()


CHECK = Check("consistency", "the facts stayed the same, however the question was put", judge, scope)
