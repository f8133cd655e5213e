"""Ask again where something looks wrong, until it is confirmed or put down to chance."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from gatekeeper.checks.contract import SAMPLES, Case
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.meaning.difference import Difference, Key, Proof, Sign
from gatekeeper.report.model import Finding
from gatekeeper.transcript.model import Reply

Inspect = Callable[[Reply], Iterable[Difference]]

# How many answers are in hand at each look. The steps are even, so that good and bad answers in turn show as half.
LOOKS = (SAMPLES, 5, 9, 15, 25, 45)
CRITICAL_LOOKS = (30,)
# Under a half, for the sake of answers in turn; over a third, so that one odd wording in three is let be.
_OFTEN = 0.4
# So often that five answers are enough.
_NEARLY_ALWAYS = 0.85
# A fact that comes and goes is in 6 approved wordings and then missing from 15 answers about once in a million.
_LASTING = 15
# Of 15 answers that all hint at a fault, this many must show it plainly.
_PLAIN_AMONG_HINTS = 2
# A fault that shows 3 times in 10 gets this far in 30 answers 99 times in 100.
_OFTEN_IF_CRITICAL = 4


class Sighting(NamedTuple):
    difference: Difference
    # Which of the answers showed it.
    place: int


class Fault(NamedTuple):
    difference: Difference
    reply: Reply
    seen: int
    among: int

    def finding(self, case: Case, next_step: str = "", asked: str = "") -> Finding:
        before = self.difference.before
        wordings = case.approved.wordings if case.approved else ()
        return Finding(
            case.question.id,
            self.difference.message,
            before=before,
            after=self.difference.after,
            detail=f"in {self.seen} of {self.among} answers" if self.among > 1 else "",
            asked=asked,
            approved=max(wordings, key=lambda wording: before in wording, default=""),
            answer=self.reply.text,
            next_step=next_step,
        )


def confirmed(case: Case, inspect: Inspect, ask: Callable[[int], list[Reply]] | None = None) -> Iterator[Fault]:
    """The faults that `inspect` sees often enough, in the question's samples or in what `ask(at_least)` gives."""
    inquiry = _Inquiry(case, inspect, critical=case.question.critical and not ask)
    if not ask:
        yield from inquiry.on_sight(case.heard)
    for count in (0, *(CRITICAL_LOOKS if inquiry.critical else LOOKS)):
        yield from inquiry.weigh((ask or case.samples)(count))
        if not inquiry.in_doubt:
            return


class _Inquiry:
    def __init__(self, case: Case, inspect: Inspect, *, critical: bool) -> None:
        self.critical = critical
        self.in_doubt = False
        self._case = case
        self._inspect = inspect
        self._seen: dict[tuple[str, ...], list[Difference]] = {}
        self._reported: list[Difference] = []

    def on_sight(self, replies: Sequence[Reply]) -> Iterator[Fault]:
        for sightings in self._sightings(replies):
            yield from self._report([each for each in sightings if each.difference.proof is Proof.ONCE], replies)

    def weigh(self, replies: Sequence[Reply]) -> Iterator[Fault]:
        doubts = []
        groups = self._sightings(replies)
        for sightings in groups:
            plain = [each for each in sightings if each.difference.proof is not Proof.HINT]
            verdict = bool(plain) and self._verdict(
                plain, _answers_in(_akin(plain, groups)) == len(replies), len(replies)
            )
            if verdict:
                yield from self._report(plain, replies)
            elif verdict is None:
                doubts.append(plain[0].difference)
        self.in_doubt = not all(map(self._is_reported, doubts))

    def _verdict(self, plain: list[Sighting], unbroken: bool, among: int) -> bool | None:
        """True or False once the answers settle it, None while more of them could."""
        seen, easiest = _answers_in(plain), min((each.difference for each in plain), key=lambda each: each.proof)
        if easiest.proof is Proof.ONCE:
            return True
        if easiest.proof is Proof.TWICE:
            return seen >= 2 or (None if self.critical or among < LOOKS[2] else False)
        if unbroken and (easiest.proof is Proof.ALWAYS or self._hints_count(easiest)):
            if among < _LASTING:
                return (easiest.proof is Proof.OFTEN and self._is_often(seen, among)) or None
            if seen >= _PLAIN_AMONG_HINTS:
                return True
        return easiest.proof is Proof.OFTEN and self._is_often(seen, among)

    def _hints_count(self, difference: Difference) -> bool:
        """Those of a flip name the thing flipped. Other hints may be no more than this agent's way of talking."""
        return difference.sign is Sign.FLIP or difference.key not in self._case.once(Subject).unsteady

    def _is_often(self, seen: int, among: int) -> bool | None:
        if self.critical:
            return seen >= _OFTEN_IF_CRITICAL or None
        if among <= SAMPLES:
            return None
        if seen < _OFTEN * among:
            return False
        return among >= LOOKS[-1] or seen >= _NEARLY_ALWAYS * among or None

    def _sightings(self, replies: Sequence[Reply]) -> list[list[Sighting]]:
        """Those that confirm each other together, the plainest sign first."""
        by_key: dict[Key, list[Sighting]] = {}
        for place, reply in enumerate(replies):
            if (content := (reply.text, *reply.passages)) not in self._seen:
                self._seen[content] = list(self._inspect(reply))
            for difference in self._seen[content]:
                by_key.setdefault(difference.key, []).append(Sighting(difference, place))
        return [by_key[key] for key in sorted(by_key)]

    def _report(self, sightings: list[Sighting], replies: Sequence[Reply]) -> Iterator[Fault]:
        # A finding is known by its message, which should not depend on the order of the answers.
        counts = Counter(each.difference.message for each in sightings)
        for difference, place in sorted(sightings, key=lambda each: (-counts[each[0].message], each[0].message)):
            if not self._is_reported(difference):
                self._reported.append(difference)
                yield Fault(difference, replies[place], _answers_in(sightings), len(replies))

    def _is_reported(self, difference: Difference) -> bool:
        return any(each.key == difference.key or each.about & difference.about for each in self._reported)


def _akin(plain: list[Sighting], groups: list[list[Sighting]]) -> Iterator[Sighting]:
    """Every sighting that bears these out. A flip must be of the same thing, which another answer may leave out."""
    first, about = plain[0].difference, frozenset().union(*(each.difference.about for each in plain))
    for sighting in (each for group in groups for each in group):
        other = sighting.difference
        if Sign.FLIP in (first.sign, other.sign):
            if {first.sign, other.sign} <= {Sign.FLIP, Sign.OMISSION} and other.about & about:
                yield sighting
        elif other.key == first.key:
            yield sighting


def _answers_in(sightings: Iterable[Sighting]) -> int:
    return len({each.place for each in sightings})
