"""Ask again where something looks wrong, until it is confirmed or put down to chance."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from gatekeeper.checks.contract import Case, Unconfirmed
from gatekeeper.checks.fingerprint import fingerprint, is_accepted
from gatekeeper.checks.weighing import CRITICAL_LOOKS, LOOKS, Sighting, Tally, answers_in
from gatekeeper.facts.meaning.difference import Difference, Habit, Proof, Sign, unmarked
from gatekeeper.project.transcript.model import Reply
from gatekeeper.report.model import Finding

Inspect = Callable[[Reply], Iterable[Difference]]
Habits = Callable[[], Mapping[str, Habit]]

_PLAINEST_FIRST = {sign: rank for rank, sign in enumerate(Sign)}
_ACCEPTED = "accepted: "
# A runaway answer has thousands of differences, and only so many of each sort are weighed.
_MOST_OF_A_SORT = 200
# Every finding quotes its answer. Once they have quoted so many characters, further ones are left out.
_MOST_QUOTED = 2_000_000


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
            approved=max(wordings, key=lambda wording: before in case.suite.reader.read(wording).text, default=""),
            answer=self.reply.text,
            next_step=next_step,
            gist=fingerprint(case, self.difference),
            kind=str(self.difference.sign),
        )


class Inquiry:
    """Weighs what `inspect` sees in the question's samples, or in the answers that `ask(at_least)` gives.

    `habits` tells what the approved wordings show among themselves. It is called only where there is a sign.
    A check starts over whenever it gets more answers. With a `name`, what it saw is kept from one start to the next.
    """

    def __init__(
        self,
        case: Case,
        inspect: Inspect,
        habits: Habits = dict,
        ask: Callable[[int], list[Reply]] | None = None,
        *,
        name: str = "",
    ) -> None:
        self._case, self._inspect, self._habits, self._ask = case, inspect, habits, ask
        self._critical = case.question.critical and not ask
        self._seen = case.once(_seen_by, name) if name else {}
        self._quoted = 0
        self._reported: set[str] = set()
        self._newcomers: set[str] = set()
        self._replies: Sequence[Reply] = ()

    def faults(self) -> Iterator[Fault]:
        if not self._ask:
            # What counts on sight counts in an outage too, so it is looked for before any more answers are needed.
            self._replies = self._case.heard
            for about, tally in self._tallies():
                if tally.needing(Proof.ONCE) and not self._is_a_habit(about):
                    yield from self._report(tally)
        for look in (0, *(CRITICAL_LOOKS if self._critical else LOOKS)):
            self._replies, doubts = (self._ask or self._case.samples)(look), set()
            for about, tally in self._tallies():
                if (verdict := tally.verdict()) is not False and (habit := self._habits().get(about)):
                    verdict = tally._replace(habit=habit).verdict()
                if verdict:
                    yield from self._report(tally)
                elif verdict is None:
                    doubts.add(about)
            if doubts <= self._reported:
                return

    def unconfirmed(self) -> Iterator[Unconfirmed]:
        """After `faults`: what did not show often enough to count, and is still worth a person's look."""
        for about, tally in self._tallies():
            plain = (each.difference for each in tally.needing(Proof.MOSTLY))
            is_telling = any(
                each.proof <= Proof.OFTEN or each.is_of_a_value or each.sign is Sign.ADDED for each in plain
            )
            if (is_telling or tally.is_persistent) and about not in self._reported and not self._is_a_habit(about):
                yield from (Unconfirmed(fault.finding(self._case)) for fault in self._report(tally))

    def _is_a_habit(self, about: str) -> bool:
        return about in self._habits() and self._habits()[about].share > 0

    def _tallies(self) -> list[tuple[str, Tally]]:
        """The sightings by what they are about, the plainest first."""
        by_topic: dict[str, list[Sighting]] = {}
        for place, reply in enumerate(self._replies):
            if (content := (reply.text, reply.ending, *reply.passages)) not in self._seen:
                self._seen[content] = self._accepted_apart(_first_of_each_sort(self._inspect(reply)))
            for difference in self._seen[content]:
                for about in difference.about:
                    by_topic.setdefault(about, []).append(Sighting(difference, place, reply.text))
        wordings = len({reply.text for reply in self._replies})
        order = sorted(by_topic, key=lambda about: (min(map(_plainness, by_topic[about])), about))
        return [(about, Tally(by_topic[about], len(self._replies), wordings, self._critical)) for about in order]

    def _accepted_apart(self, found: list[Difference]) -> list[Difference]:
        """An accepted fault is weighed alone, or it would stand for every other one about the same thing.

        Its lesser signs go with it: whoever accepts that $25 became $30 accepts that $25 is no longer given.
        """
        accepted = [each for each in found if is_accepted(self._case, each)]
        others = [each for each in found if not any(each is one or _is_a_sign_of(each, one) for one in accepted)]
        return others + [
            each._replace(about=frozenset({_ACCEPTED + fingerprint(self._case, each)})) for each in accepted
        ]

    def _report(self, tally: Tally) -> Iterator[Fault]:
        """One finding for each fault, though it shows in several ways."""
        plain = [each for each in tally.sightings if each.difference.is_plain] or tally.sightings
        # A finding is known by its message, which should not depend on the order of the answers.
        counts = Counter(each.difference.message for each in plain)
        difference, place, _ = min(
            plain, key=lambda each: (_plainness(each), -counts[each[0].message], each[0].message)
        )
        topics = difference.about | unmarked(difference.about)
        is_told = not difference.before and difference.after in self._newcomers
        if self._reported.isdisjoint(topics) and not is_told and self._quoted < _MOST_QUOTED:
            # An accepted fault takes no room from one that would fail the run.
            if not any(about.startswith(_ACCEPTED) for about in difference.about):
                self._quoted += len(self._replies[place].text)
            self._newcomers.update([difference.after] if difference.after else [])
            alike = (each for each in tally.sightings if each.difference.is_plain or each[0].sign is difference.sign)
            yield Fault(difference, self._replies[place], answers_in(alike), tally.among)
        self._reported.update(about for each in plain for about in each.difference.about)


def _seen_by(_case: Case, _name: str) -> dict[tuple[str, ...], list[Difference]]:
    return {}


def _first_of_each_sort(found: Iterable[Difference]) -> list[Difference]:
    sorts: dict[object, Iterator[int]] = defaultdict(count)
    return [each for each in found if next(sorts[each.sign, each.proof, each.is_plain]) < _MOST_OF_A_SORT]


def _is_a_sign_of(lesser: Difference, fault: Difference) -> bool:
    if lesser.after:
        return lesser.after == fault.after and lesser.before in ("", fault.before)
    return bool(lesser.about & fault.about)


def _plainness(sighting: Sighting) -> tuple[bool, int, Proof]:
    difference = sighting.difference
    return not difference.is_plain, _PLAINEST_FIRST[difference.sign], difference.proof
