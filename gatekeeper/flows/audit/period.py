"""The part of a ledger that tells a period's story. No I/O."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import moment
from gatekeeper.trust.certificate.claims import Amendment, Certificate, Claim, Trial
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Permit, Receipt, run_behind
from gatekeeper.trust.standing.history import History


class Period(NamedTuple):
    # None from the ledger's start.
    since: datetime | None
    until: datetime
    # One unbroken run of entries, reaching back to the oldest certificate that the period's own entries speak of.
    chain: Sequence[Entry[Claim]]
    own: Sequence[Entry[Claim]]
    # The ledger as it was at the period's end.
    history: History

    def certificates(self) -> list[Entry[Certificate]]:
        return _certificates_behind(self.own, self.history)

    def trials(self) -> dict[int, Trial]:
        """By entry number, the runs that the period rests on."""
        entries = (*self.certificates(), *self.own)
        return {each.stamp.sequence: trial for each in entries if (trial := run_behind(each.claim))}


def period_of(history: History, since: datetime | None, until: datetime) -> Period:
    """Signers' clocks differ, so it runs from the first entry in the period to the last, and skips none."""
    inside = [
        each.stamp.sequence for each in history.entries if (since or each.stamp.signed) <= each.stamp.signed <= until
    ]
    if not inside:
        first, last = (moment(history.entries[place].stamp.signed) for place in (0, -1))
        raise UsageError("The ledger has no entry in that period.", f"It runs from {first} to {last}.")
    own = history.entries[inside[0] - 1 : inside[-1]]
    start = min([inside[0], *(each.stamp.sequence for each in _certificates_behind(own, history))])
    so_far = history.entries[: inside[-1]]
    return Period(since, until, so_far[start - 1 :], own, History(so_far, history.void))


def _certificates_behind(entries: Sequence[Entry[Claim]], history: History) -> list[Entry[Certificate]]:
    named = (
        each.claim.certificate if isinstance(each.claim, Amendment | Permit | Receipt) else each.id for each in entries
    )
    return [found for name in dict.fromkeys(named) if name and (found := history.find(Certificate, name))]
