"""Ask again where something looks wrong, until it is confirmed or put down to chance."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from gatekeeper.checks.contract import Case
from gatekeeper.checks.fingerprint import gist, is_accepted
from gatekeeper.checks.subject import Subject
from gatekeeper.checks.weighing import CRITICAL_LOOKS, LOOKS, Scales, Sighting, answers_in
from gatekeeper.facts.meaning.difference import Difference, Key, Proof
from gatekeeper.project.transcript.model import Reply
from gatekeeper.report.model import Finding

Inspect = Callable[[Reply], Iterable[Difference]]

_ACCEPTED = "accepted: "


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
            gist=gist(case, self.difference),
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
        scales = Scales([each for group in groups for each in group], len(replies), self.critical, self._is_habit)
        for sightings in groups:
            plain = [each for each in sightings if each.difference.proof is not Proof.HINT]
            verdict = bool(plain) and scales.verdict(plain)
            if verdict:
                yield from self._report(plain, replies)
            elif verdict is None:
                doubts.append(plain[0].difference)
        self.in_doubt = not all(map(self._is_reported, doubts))

    def _is_habit(self, key: Key) -> bool:
        return key in self._case.once(Subject).unsteady

    def _sightings(self, replies: Sequence[Reply]) -> list[list[Sighting]]:
        """Those that confirm each other together, the plainest sign first."""
        by_key: dict[Key, list[Sighting]] = {}
        for place, reply in enumerate(replies):
            if (content := (reply.text, *reply.passages)) not in self._seen:
                self._seen[content] = [*map(self._kept_apart, self._inspect(reply))]
            for difference in self._seen[content]:
                by_key.setdefault(difference.key, []).append(Sighting(difference, place, reply.text))
        return [by_key[key] for key in sorted(by_key)]

    def _kept_apart(self, difference: Difference) -> Difference:
        """An accepted fault is weighed alone, or it would stand for every other one of its sign."""
        return (
            difference._replace(topic=_ACCEPTED + gist(self._case, difference))
            if is_accepted(self._case, difference)
            else difference
        )

    def _report(self, sightings: list[Sighting], replies: Sequence[Reply]) -> Iterator[Fault]:
        # A finding is known by its message, which should not depend on the order of the answers.
        counts = Counter(each.difference.message for each in sightings)
        for difference, place, _ in sorted(sightings, key=lambda each: (-counts[each[0].message], each[0].message)):
            if not self._is_reported(difference):
                self._reported.append(difference)
                yield Fault(difference, replies[place], answers_in(sightings), len(replies))

    def _is_reported(self, difference: Difference) -> bool:
        return any(_is_one_fault(each, difference) for each in self._reported)


def _is_one_fault(one: Difference, other: Difference) -> bool:
    is_kept_apart = one.sign is other.sign and any(each.topic.startswith(_ACCEPTED) for each in (one, other))
    return one.key == other.key or (bool(one.about & other.about) and not is_kept_apart)
