"""A workspace's signed history, which is also the journal of its landings.

A permit is stored before the first file moves, and the receipt that spends it after the last. So an unspent permit
marks a landing that was killed, and names all that is needed to finish it or undo it.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Self, cast

from gatekeeper.core.files import digest_of
from gatekeeper.core.interrupts import uninterrupted
from gatekeeper.core.locks import is_held
from gatekeeper.core.text import counted, one_line
from gatekeeper.flows.guard.dossier import Dossier
from gatekeeper.flows.guard.ledger import TurnLedger, signing_key_for
from gatekeeper.flows.halt import HaltError
from gatekeeper.guard.files.applying import Applier
from gatekeeper.guard.files.changes import FileChange, decode_changes
from gatekeeper.guard.files.objects import Objects
from gatekeeper.guard.files.tree import discard, unlock_all
from gatekeeper.guard.files.workspace import Workspace, is_gits
from gatekeeper.guard.state import GuardState
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Outcome
from gatekeeper.trust.certificate.turns import WORKSPACE, TurnEvidence, TurnPermit, TurnReceipt
from gatekeeper.trust.standing.deployments import open_permits
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.permits import conflict_over


class Journal:
    def __init__(self, state: GuardState) -> None:
        state.require_apart()
        self.objects = Objects(state.objects)
        self.workspace = Workspace.at(state.workspace)
        self._state = state
        self._name = one_line(state.workspace.name)
        with state.locked():
            self._key = signing_key_for(state)
        self.ledger = TurnLedger(state)
        self.ledger.require_trusted(self._key)

    @contextmanager
    def opened(self) -> Iterator[Self]:
        """No other process moves the generation meanwhile. What killed ones left is settled first."""
        with self._state.locked():
            with uninterrupted():
                self._recover()
            yield self

    @property
    def generation(self) -> int:
        return self._newest.generation if self._newest else 0

    @property
    def _newest(self) -> TurnReceipt | None:
        return next((each.claim for each in reversed(self.ledger.recent().of(TurnReceipt))), None)

    def receipts(self) -> list[Entry[TurnReceipt]]:
        return self.ledger.whole().of(TurnReceipt)

    def changes_of(self, evidence: TurnEvidence) -> Sequence[FileChange]:
        return decode_changes(self.ledger.blob(evidence.proposal)) if evidence.proposal else ()

    def refuse(self, dossier: Dossier, halt: HaltError) -> Entry[TurnReceipt]:
        """Unless the turn has its receipt, as it has once recovery settled its permit."""
        receipt = _receipt_for(dossier, self.ledger.recent())
        return receipt or self._close(dossier.evidence, halt.outcome, halt.reason, documents=dossier.documents)

    def issue_permit(self, dossier: Dossier, home: Path | None = None) -> Entry[TurnPermit]:
        """`home` is the agent's, which counts only if the next generation comes to be."""
        evidence = dossier.evidence
        discard(next_home := self._state.homes / str(evidence.base + 1))
        if home:
            unlock_all(home)
            home.rename(next_home)
        # It is used in the step that issues it, so it has lapsed for anyone who comes across it later.
        terms = (WORKSPACE, evidence.base, digest_of(evidence), datetime.now(UTC))
        permit = TurnPermit(self._name, None, *terms, rollback=evidence.restores is not None, evidence=evidence)
        return self.ledger.add(permit, self._key, dossier.documents)

    def land(self, permit: Entry[TurnPermit]) -> Entry[TurnReceipt]:
        """Make exactly the changes that the permit names, or none."""
        is_fresh = permit == self.ledger.recent().head and permit.claim.generation == self.generation
        if not is_fresh and (conflict := conflict_over(permit, self.ledger.whole())):
            raise HaltError("conflicted", conflict)
        changes = self.changes_of(permit.claim.evidence)
        try:
            self._applier(permit).apply(changes)
        except OSError as problem:
            return self._undo(permit, changes, f"The changes could not be made ({explained(problem)}).")
        return self._commit(permit, changes)

    def _recover(self) -> None:
        for unspent in open_permits(self.ledger.recent(), self._name).values():
            permit = cast("Entry[TurnPermit]", unspent)
            changes = self.changes_of(permit.claim.evidence)
            if self._applier(permit).has_applied(changes):
                self._commit(permit, changes)
            else:
                self._undo(permit, changes, "Gatekeeper was killed while the changes landed, so they were undone.")
        for folder in self._state.turns.iterdir():
            if not is_held(folder):
                self._close_killed(folder)

    def _close_killed(self, folder: Path) -> None:
        dossier = Dossier.left_in(folder)
        if dossier and not _receipt_for(dossier, self.ledger.whole()):
            dossier.note_decisions(folder)
            self.refuse(dossier, HaltError("aborted", "Gatekeeper was killed during the turn."))
        discard(folder)

    def _commit(self, permit: Entry[TurnPermit], changes: Sequence[FileChange]) -> Entry[TurnReceipt]:
        evidence = permit.claim.evidence
        of_git = sum(is_gits(change.path) for change in changes)
        reason = f"{counted(len(changes) - of_git, 'path')} changed" + (f" (and {of_git:,} of git's)" if of_git else "")
        reason += f", and {counted(len(evidence.checks), 'check')} passed." if evidence.checks else "."
        receipt = self._close(evidence, "committed", reason, permit)
        for home in self._state.homes.iterdir():
            if home.name != str(receipt.claim.generation):
                discard(home)
        return receipt

    def _undo(self, permit: Entry[TurnPermit], changes: Sequence[FileChange], reason: str) -> Entry[TurnReceipt]:
        self._applier(permit).undo(changes)
        return self._close(permit.claim.evidence, "aborted", reason, permit)

    def _applier(self, permit: Entry[TurnPermit]) -> Applier:
        return Applier(self.workspace, self.objects, permit.short_id)

    def _close(
        self,
        evidence: TurnEvidence,
        outcome: Outcome,
        reason: str,
        permit: Entry[TurnPermit] | None = None,
        documents: Iterable[bytes] = (),
    ) -> Entry[TurnReceipt]:
        receipt = TurnReceipt(
            self._name,
            None,
            environment=WORKSPACE,
            outcome=outcome,
            reason=one_line(reason, 600),
            certificate=digest_of(evidence),
            permit=permit.id if permit else None,
            rollback=evidence.restores is not None,
            turn=self._newest.turn + 1 if self._newest else 1,
            generation=self.generation + (outcome == "committed"),
            evidence=evidence,
        )
        return self.ledger.add(receipt, self._key, documents)


def _receipt_for(dossier: Dossier, history: History) -> Entry[TurnReceipt] | None:
    return next((each for each in history.of(TurnReceipt) if each.claim.evidence.id == dossier.evidence.id), None)


def explained(problem: OSError) -> str:
    return f"{problem.filename}: {problem.strerror}" if problem.filename else str(problem.strerror)
