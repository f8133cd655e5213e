"""Reading what happened in a workspace."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import Line, moment, one_line
from gatekeeper.flows.guard.journal import Journal
from gatekeeper.flows.guard.results import TONES, TurnResult, summary_of
from gatekeeper.guard.asking.desk import FileDecision
from gatekeeper.guard.commands.logbook import CommandRecord, Logbook
from gatekeeper.guard.files.diffs import diff_lines
from gatekeeper.guard.state import GuardState
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.turns import TurnReceipt
from gatekeeper.trust.standing.documents import OUTPUT_VERSION

_DECIDERS = {"person": "by a person", "grant": "by a grant", "timeout": "for want of an answer"}


class LoggedTurn(NamedTuple):
    receipt: Entry[TurnReceipt]
    decisions: Sequence[FileDecision]

    def document(self) -> dict[str, object]:
        entry = self.receipt
        details = {"evidence": entry.claim.evidence, "decisions": self.decisions, "receipt": entry.envelope.document()}
        return summary_of(entry.claim) | {"signed": entry.stamp.signed} | details

    def lines(self) -> Iterator[Line]:
        claim, evidence = self.receipt.claim, self.receipt.claim.evidence
        what = evidence.program if evidence.restores is None else f"rollback to {evidence.restores}"
        generation = claim.generation if claim.outcome == "committed" else "-"
        columns = f"{claim.turn:>4}  {moment(self.receipt.stamp.signed)}  {claim.outcome:<11}  {generation:>10}"
        yield Line(f"{columns}  {what}: {claim.reason}", TONES[claim.outcome])
        for each in self.decisions:
            yield Line(f"      {'allowed' if each.allowed else 'denied'} {_DECIDERS[each.by]}: {each.request}", "faint")


class GuardLog(NamedTuple):
    turns: Sequence[LoggedTurn]
    commands: Sequence[CommandRecord]
    exit_code: int = 0

    def document(self) -> dict[str, object]:
        return {"version": OUTPUT_VERSION, "turns": [turn.document() for turn in self.turns], "commands": self.commands}

    def lines(self) -> Iterator[Line]:
        if not self.turns:
            yield Line("No turn has run here yet. Start one with: gatekeeper guard run -- COMMAND")
        else:
            yield Line(f"Turn  {'Ended':<20}  {'Outcome':<11}  Generation", "heading")
        for turn in self.turns:
            yield from turn.lines()
        # The rest are in the JSON.
        if notable := [each for each in self.commands if each.denial or each.snapshot or each.replacement]:
            yield Line("\nCommands that the hook acted on", "heading")
        for record in notable:
            yield Line(f"{moment(record.time)}  {one_line(record.command, 100)}", "bad" if record.denial else "plain")
            yield from (Line(f"      {one_line(note, 300)}", "faint") for note in _notes_on(record))


def read_log(config: Path) -> GuardLog:
    state = GuardState(config.parent)
    if not state.folder.exists():
        return GuardLog((), ())
    with Journal(state).opened() as journal:
        return GuardLog([_logged(receipt, journal) for receipt in journal.receipts()], Logbook(state).records())


def turn_lines(config: Path, number: int) -> Iterator[Line]:
    """What one turn changed or tried to, and what a check that failed had to say."""
    with Journal(GuardState(config.parent)).opened() as journal:
        receipts = journal.receipts()
    # Outside the lock, which a pager would otherwise hold against every turn.
    if not 1 <= number <= len(receipts):
        raise UsageError(f"There is no turn {number}.", "See the turns with: gatekeeper guard log")
    receipt = receipts[number - 1]
    yield next(TurnResult(receipt).lines())
    yield from diff_lines(journal.changes_of(receipt.claim.evidence), journal.objects)
    for check in receipt.claim.evidence.checks:
        if check.exit_code != 0:
            yield Line(f"Output of `{one_line(check.command)}`", "heading")
            yield Line(journal.ledger.blob(check.output).decode(errors="replace").rstrip())


def _logged(receipt: Entry[TurnReceipt], journal: Journal) -> LoggedTurn:
    kept = receipt.claim.evidence.decisions
    return LoggedTurn(receipt, msgspec.json.decode(journal.ledger.blob(kept), type=list[FileDecision]) if kept else ())


def _notes_on(record: CommandRecord) -> Iterator[str]:
    if record.replacement:
        yield f"replaced by: {record.replacement}"
    if record.denial:
        yield f"denied: {record.denial}"
    if record.snapshot:
        yield f"its targets were saved: gatekeeper guard restore {record.snapshot}"
