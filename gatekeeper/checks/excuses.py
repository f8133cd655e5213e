"""An accepted fault that comes and goes makes answers disagree. `consistency` must not take that for a new fault."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gatekeeper.checks import before_after, known_facts, made_up_numbers
from gatekeeper.checks.contract import Case
from gatekeeper.checks.fingerprint import id_under
from gatekeeper.checks.fragments import Content, content_of, is_within
from gatekeeper.checks.rewording import AGAIN, WAYS, blamed_on
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.meaning.difference import Difference, Sign
from gatekeeper.project.inputs import Acceptance
from gatekeeper.project.transcript.model import Reply

CONSISTENCY = "consistency"


class _Known(NamedTuple):
    fault: Difference
    acceptance: Acceptance


class Excuses:
    """The acceptances of one question that have not expired."""

    def __init__(self, case: Case) -> None:
        self._case, today = case, case.suite.run.started.date()
        own = (each for each in case.suite.inputs.accepted if each.question == case.question.id)
        self._in_force = {each.finding: each for each in own if today <= each.expires}
        # Those that excused something, for the report to list.
        self.used: dict[Acceptance, None] = {}

    def shows_a_fault(self, reply: Reply) -> bool:
        return bool(self._known_in(reply))

    def covers(self, departure: Difference) -> bool:
        """Whether this departure from the baseline is accepted."""
        return bool(self._in_force) and id_under(before_after.CHECK.id, self._case, departure) in self._in_force

    def unexcused(self, found: list[Difference], reply: Reply, others: Sequence[Reply] = ()) -> list[Difference]:
        """Of the ways in which `reply` differs from `others`, those that no accepted fault on either side explains."""
        if not (found and self._in_force):
            return found
        here = [*self._known_in(reply), *self._accepted_clashes(found)]
        there = [known for other in others for known in self._known_in(other)]
        left, halves = [], set[tuple[str, str]]()
        for clash in found:
            excuses = [
                *(known.acceptance for known in here if self._is_the_fault(clash, known.fault)),
                *(known.acceptance for known in there if self._is_its_absence(clash, known.fault)),
            ]
            self.used.update(dict.fromkeys(excuses))
            if excuses:
                halves.update([(clash.before, ""), ("", clash.after)] if clash.before and clash.after else [])
            else:
                left.append(clash)
        # Whoever accepts that $25 became $30 accepts that $25 is no longer given, and that $30 is new.
        return [clash for clash in left if (clash.before, clash.after) not in halves]

    def _known_in(self, reply: Reply) -> list[_Known]:
        if not self._in_force:
            return []
        # A baseline says which value a made-up one replaced, so there it excuses no more than that change.
        checks = (known_facts, before_after if self._case.approved else made_up_numbers)
        return [
            _Known(fault, acceptance)
            for check in checks
            for fault in check.inspect(self._case, reply)
            if (acceptance := self._in_force.get(id_under(check.CHECK.id, self._case, fault)))
        ]

    def _accepted_clashes(self, found: Iterable[Difference]) -> Iterator[_Known]:
        """Luck decides which of two answers comes first, and which way of asking meets the fault."""
        for clash in found:
            for form in (blamed_on(how, each) for how in (AGAIN, *WAYS) for each in (clash, _reversed(clash))):
                if acceptance := self._in_force.get(id_under(CONSISTENCY, self._case, form)):
                    yield _Known(clash, acceptance)

    def _is_the_fault(self, clash: Difference, fault: Difference) -> bool:
        if not clash.after:
            return clash == fault or self._is_within(clash.before, fault.before)
        if not fault.after:
            return fault.sign is Sign.UNSAID and not clash.is_of_a_value and self._is_within(fault.before, clash.before)
        has_same_origin = not (clash.is_of_a_value and fault.before) or self._is_within(clash.before, fault.before)
        return has_same_origin and self._content(clash.after) == self._content(fault.after)

    def _is_its_absence(self, clash: Difference, fault: Difference) -> bool:
        """The fault gave way to the right value, and not to a third one."""
        if not fault.after or self._content(clash.before) != self._content(fault.after):
            return False
        if not (clash.after and clash.is_of_a_value):
            return True
        if fault.before:
            return self._is_within(clash.after, fault.before)
        subject = self._case.once(Subject)
        return all(map(subject.expected().is_sourced, subject.parse(clash.after).values))

    def _is_within(self, part: str, whole: str) -> bool:
        return is_within(self._content(part), self._content(whole))

    def _content(self, fragment: str) -> Content:
        return content_of(fragment, self._case.suite.reader)


def _reversed(clash: Difference) -> Difference:
    old, became, new = clash.message.partition(" became ")
    return clash._replace(message=f"{new}{became}{old}", before=clash.after, after=clash.before) if became else clash
