"""Ask again where something looks wrong, until it is confirmed or explained by chance."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gatekeeper.checks.contract import CRITICAL_SAMPLES, Case
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.report.model import Finding
from gatekeeper.transcript.model import Reply

Inspect = Callable[[Reply], Sequence[Difference]]

# How many answers to have in hand at each look, after the usual ones.
LOOKS = (5, 9, 12)
CRITICAL_LOOKS = (CRITICAL_SAMPLES, 30)
# Under a half, so that good and bad answers in turn are found; over a third, so that one odd wording in three is not.
_OFTEN = 0.4
# A fault that shows 3 times in 10 reaches this in 30 answers 99 times in 100.
_OFTEN_IF_CRITICAL = 4


class Sighting(NamedTuple):
    difference: Difference
    reply: Reply


class Fault(NamedTuple):
    difference: Difference
    reply: Reply
    seen: int
    among: int

    def finding(self, case: Case, next_step: str, asked: str = "") -> Finding:
        before = self.difference.before
        wordings = case.approved.wordings if case.approved else ()
        return Finding(
            case.question.id,
            self.difference.message,
            before=before,
            after=self.difference.after,
            detail=f"in {self.seen} of {self.among} answers" if self.among > 1 else "",
            asked=asked or case.question.ask,
            approved=max(wordings, key=lambda wording: before in wording, default=""),
            answer=self.reply.text,
            next_step=next_step,
        )


def confirmed(case: Case, inspect: Inspect, ask: Callable[[int], list[Reply]] | None = None) -> Iterator[Fault]:
    """The faults that `inspect` sees often enough, in the question's samples or in what `ask(at_least)` gives."""
    critical = case.question.critical and not ask
    tally = _Tally(inspect, critical)
    if not ask:
        yield from tally.faults(case.heard, only=Proof.ONCE)
    for count in (0, *(CRITICAL_LOOKS if critical else LOOKS)):
        yield from tally.faults((ask or case.samples)(count))
        if not tally.in_doubt:
            return


class _Tally:
    def __init__(self, inspect: Inspect, critical: bool) -> None:
        self.in_doubt = False
        self._inspect = inspect
        self._critical = critical
        self._reported: list[Difference] = []

    def faults(self, replies: Sequence[Reply], only: Proof | None = None) -> Iterator[Fault]:
        by_key: dict[tuple[Sign, str], list[Sighting]] = {}
        for reply in replies:
            for difference in self._inspect(reply):
                if only in (None, difference.proof):
                    by_key.setdefault(difference.key, []).append(Sighting(difference, reply))
        doubts = []
        for _, every in sorted(by_key.items(), key=lambda item: item[0][0].value):
            sightings = [each for each in every if each.difference.proof is not Proof.HINT]
            if not sightings:
                continue
            proof = min((each.difference.proof for each in sightings), key=lambda each: each.value)
            seen, hinted = (len({id(each.reply) for each in group}) for group in (sightings, every))
            verdict = self._verdict(proof, seen, hinted == len(replies), len(replies))
            if verdict is None:
                doubts.append(sightings[0].difference)
            for sighting in _commonest_first(sightings) if verdict else ():
                if not self._is_reported(sighting.difference):
                    self._reported.append(sighting.difference)
                    yield Fault(*sighting, seen, len(replies))
        self.in_doubt = not all(map(self._is_reported, doubts))

    def _verdict(self, proof: Proof, seen: int, unbroken: bool, among: int) -> bool | None:
        """True or False once the answers settle it, None while more of them could."""
        if proof is Proof.ONCE:
            return True
        if proof is Proof.TWICE:
            return seen >= 2 or None
        if unbroken and among >= LOOKS[-1] and seen >= 2:
            return True
        if proof is Proof.ALWAYS:
            return None if unbroken else False
        if self._critical:
            return seen >= _OFTEN_IF_CRITICAL or None
        if seen >= _OFTEN * LOOKS[-1]:
            return True
        return None if unbroken or seen >= among // 2 else False

    def _is_reported(self, difference: Difference) -> bool:
        return any(each.key == difference.key or not each.about.isdisjoint(difference.about) for each in self._reported)


def _commonest_first(sightings: list[Sighting]) -> list[Sighting]:
    """A finding is known by its message, which should not depend on the order of the answers."""
    counts = Counter(each.difference.message for each in sightings)
    return sorted(sightings, key=lambda each: (-counts[each.difference.message], each.difference.message))
