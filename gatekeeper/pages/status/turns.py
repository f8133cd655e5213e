"""What a coding agent's guarded turns did. A receipt's reason may name files, so the page does not show it."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from gatekeeper.core.text import counted, listed
from gatekeeper.pages.words import Look
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Outcome
from gatekeeper.trust.certificate.turns import TurnReceipt

MOST_TURNS = 20

_LOOKS: dict[Outcome, Look] = {
    "committed": Look("Committed", "good"),
    "quarantined": Look("Quarantined", "bad"),
    "conflicted": Look("Conflicted", "unsure"),
    "aborted": Look("Aborted", "unsure"),
}


class TurnRow(NamedTuple):
    number: int
    ended: datetime
    look: Look
    effect: str


class GuardedTurns(NamedTuple):
    summary: str
    # The newest first.
    latest: list[TurnRow]


def guarded_turns(receipts: Sequence[Entry[TurnReceipt]]) -> GuardedTurns | None:
    if not receipts:
        return None
    counts = Counter(each.claim.outcome for each in receipts)
    outcomes = listed([f"{counts[outcome]:,} {outcome}" for outcome in _LOOKS if counts[outcome]])
    latest = [
        TurnRow(each.claim.turn, each.stamp.signed, _LOOKS[each.claim.outcome], _effect(each.claim))
        for each in reversed(receipts[-MOST_TURNS:])
    ]
    return GuardedTurns(f"{counted(len(receipts), 'turn')} in {receipts[-1].claim.agent}: {outcomes}.", latest)


def _effect(turn: TurnReceipt) -> str:
    checks, restores = turn.evidence.checks, turn.evidence.restores
    match turn.outcome:
        case "committed" if restores is not None:
            return f"It brought back the files of generation {restores}."
        case "committed":
            after = f" passed {counted(len(checks), 'check')} and" if checks else ""
            return f"Its changes{after} became generation {turn.generation}."
        case "quarantined" if any(check.exit_code for check in checks):
            return "Its changes failed a check, and were kept out."
        case "quarantined":
            return "Its changes broke a rule, and were kept out."
        case "conflicted":
            return "Someone else changed the files meanwhile, so its changes were kept out."
        case "aborted":
            return "It did not finish, and changed nothing."
