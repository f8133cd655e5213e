"""A workspace's signed history, which is also the journal of its landings.

A permit is stored before the first file moves, and the receipt that spends it after the last. So an unspent permit
marks a landing that was killed, and names all that is needed to finish it or undo it.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from gatekeeper.core.environment import variable
from gatekeeper.core.files import digest, digest_of, write_atomically
from gatekeeper.core.interrupts import uninterrupted
from gatekeeper.core.text import counted, one_line
from gatekeeper.flows.halt import HaltError
from gatekeeper.guard.asking.desk import Desk
from gatekeeper.guard.files.applying import Applier
from gatekeeper.guard.files.changes import FileChange, decode_changes
from gatekeeper.guard.files.objects import Objects
from gatekeeper.guard.files.tree import discard, unlock_all
from gatekeeper.guard.state import GuardState, is_held
from gatekeeper.project.settings.variables import SIGNING_KEY_VARIABLE
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.keys import Keyring, SigningKey, keyring_of
from gatekeeper.trust.certificate.releases import Outcome
from gatekeeper.trust.certificate.turns import WORKSPACE, TurnEvidence, TurnPermit, TurnReceipt
from gatekeeper.trust.ledger.folder import FolderStore
from gatekeeper.trust.ledger.keyfiles import (
    KEYRING,
    SIGNING_KEY,
    load_signing_key,
    read_keyring,
    write_keyring,
    write_signing_key,
)
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.standing.deployments import generation, open_permits
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.permits import conflict_over

C = TypeVar("C", TurnPermit, TurnReceipt)

# In a turn's folder, so that a turn that is killed still gets its receipt.
OPENING = "opening.json"


class Dossier:
    """The evidence of one turn as it grows, with the documents that it names."""

    def __init__(self, evidence: TurnEvidence) -> None:
        self.evidence = evidence
        self.documents: list[bytes] = []

    @classmethod
    def opened(cls, program: str, base: int, restores: int | None = None) -> "Dossier":
        return cls(TurnEvidence(os.urandom(8).hex(), one_line(program, 80), datetime.now(UTC), base, restores=restores))

    def attach(self, document: bytes) -> str:
        self.documents.append(document)
        return digest(document)

    def note(self, **facts: Any) -> None:
        self.evidence = replace(self.evidence, **facts)

    def note_decisions(self, turn_folder: Path) -> None:
        if decisions := Desk(turn_folder).close():
            self.note(decisions=self.attach(msgspec.json.encode(decisions)))

    def leave_in(self, turn_folder: Path) -> None:
        write_atomically(turn_folder / OPENING, msgspec.json.encode(self.evidence), durable=False)


@contextmanager
def open_journal(state: GuardState) -> Iterator["Journal"]:
    """No other process reads or moves the generation meanwhile. What killed ones left is settled first."""
    state.require_apart()
    with state.locked():
        journal = Journal(state)
        with uninterrupted():
            journal.recover()
        yield journal


def trusted_keys(state: GuardState) -> Keyring:
    """Every key that has signed a turn here. The project's own file says which of them are retired."""
    files = (folder / KEYRING for folder in (state.folder, state.workspace))
    return keyring_of(key for file in files if file.exists() for key in read_keyring(file).values())


class Journal:
    def __init__(self, state: GuardState) -> None:
        self.objects = Objects(state.objects)
        self._state = state
        self._name = one_line(state.workspace.name)
        self._key = _signing_key(state)
        self.ledger = Ledger(FolderStore(state.ledger), trusted_keys(state))
        self.ledger.require_trusted(self._key)
        self._history = self.ledger.read()

    @property
    def generation(self) -> int:
        return generation(self._history, self._name, WORKSPACE)

    @property
    def receipts(self) -> list[Entry[TurnReceipt]]:
        return self._history.of(TurnReceipt)

    def changes_of(self, evidence: TurnEvidence) -> Sequence[FileChange]:
        return decode_changes(self.ledger.blob(evidence.proposal)) if evidence.proposal else ()

    def refuse(self, dossier: Dossier, halt: HaltError) -> Entry[TurnReceipt]:
        return self._close(dossier.evidence, halt.outcome, halt.reason, documents=dossier.documents)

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
        return self._append(permit, dossier.documents)

    def land(self, permit: Entry[TurnPermit]) -> Entry[TurnReceipt]:
        """Make exactly the changes that the permit names, or none."""
        if conflict := conflict_over(permit, self._history):
            raise HaltError("conflicted", conflict)
        changes = self.changes_of(permit.claim.evidence)
        try:
            self._applier(permit).apply(changes)
        except OSError as problem:
            return self._undo(permit, changes, f"The changes could not be made ({explained(problem)}).")
        return self._commit(permit, changes)

    def recover(self) -> None:
        for unspent in open_permits(self._history, self._name).values():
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
        with suppress(FileNotFoundError, msgspec.DecodeError):
            dossier = Dossier(msgspec.json.decode((folder / OPENING).read_bytes(), type=TurnEvidence))
            if all(receipt.claim.evidence.id != dossier.evidence.id for receipt in self.receipts):
                dossier.note_decisions(folder)
                self.refuse(dossier, HaltError("aborted", "Gatekeeper was killed during the turn."))
        discard(folder)

    def _commit(self, permit: Entry[TurnPermit], changes: Sequence[FileChange]) -> Entry[TurnReceipt]:
        evidence = permit.claim.evidence
        reason = f"{counted(len(changes), 'path')} changed"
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
        return Applier(self._state.workspace, self.objects, permit.short_id)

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
            turn=len(self.receipts) + 1,
            generation=self.generation + (outcome == "committed"),
            evidence=evidence,
        )
        return self._append(receipt, documents)

    def _append(self, claim: C, documents: Iterable[bytes]) -> Entry[C]:
        def after(history: History) -> C:
            self._history = history
            return claim

        entry = self.ledger.append(after, self._key, documents)
        self._history = History([*self._history.entries, entry], self._history.void)
        return entry


def explained(problem: OSError) -> str:
    return f"{problem.filename}: {problem.strerror}" if problem.filename else str(problem.strerror)


def _signing_key(state: GuardState) -> SigningKey:
    """The project's, or else one that is made for this workspace."""
    has_one = variable(SIGNING_KEY_VARIABLE) or (state.workspace / SIGNING_KEY).exists()
    if not (has_one or (state.folder / SIGNING_KEY).exists()):
        write_signing_key(state.folder / SIGNING_KEY, SigningKey.generate())
    key = load_signing_key(state.workspace if has_one else state.folder)
    known = read_keyring(state.folder / KEYRING) if (state.folder / KEYRING).exists() else {}
    if key.public.id not in known:
        write_keyring(state.folder / KEYRING, keyring_of([key.public, *known.values()]))
    return key
