"""Checking an archive against pinned keys, offline."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import RefusedError
from gatekeeper.core.text import Line, Tone, counted, listed, moment
from gatekeeper.flows.audit.archive import Archive, opened
from gatekeeper.flows.audit.manifest import (
    CONTENT_LIMIT,
    LEDGER,
    MANIFEST,
    MANIFEST_LIMIT,
    SUMMARY,
    Export,
    Manifest,
    open_manifest,
)
from gatekeeper.flows.audit.summary import span
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT
from gatekeeper.trust.certificate.keys import Keyring, PublicKey
from gatekeeper.trust.ledger.store import entry_path
from gatekeeper.trust.standing.decision import EXIT_CODES, NotAuthenticError, State, authenticate
from gatekeeper.trust.standing.documents import OUTPUT_VERSION
from gatekeeper.trust.standing.terminal import field, headline


class ArchiveVerification(NamedTuple):
    state: State
    reason: str
    # None where it was refused: nothing that such an archive says is worth repeating.
    export: Export | None = None
    signer: str | None = None

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.state]

    def document(self) -> dict[str, object]:
        outcome = {"status": self.state, "valid": self.state == "valid", "reason": self.reason}
        return {"version": OUTPUT_VERSION, **outcome, "archive": self.export, "signer": self.signer}

    def lines(self) -> Iterator[Line]:
        yield headline(self.state, self.reason)
        if export := self.export:
            yield from export_lines(export)
            yield field("Signed", f"{moment(export.exported)} by {self.signer}")
            yield Line(f"Its {SUMMARY} tells what happened. It does not say where a certificate stands today.")


def export_lines(export: Export) -> Iterator[Line]:
    yield field("Period", span(export.since, export.until))
    yield field("Entries", f"{export.first} to {export.last} of the {export.newest} that the ledger had")
    tone: Tone = "plain" if export.runs_with_evidence == export.runs else "unsure"
    yield field("Evidence", f"of {export.runs_with_evidence:,} of {counted(export.runs, 'run')}", tone)


def verify_archive(path: Path, keys: Keyring) -> ArchiveVerification:
    try:
        with opened(path) as archive:
            # Until this signature is checked, nothing else is unpacked.
            manifest, signer = open_manifest(archive.read(MANIFEST, MANIFEST_LIMIT), keys)
            _require_listed_files(archive, manifest)
            _require_chain(archive, manifest.predicate, keys)
    except RefusedError as problem:
        return ArchiveVerification("not_valid", problem.cause)
    return _by_signer(manifest.predicate, signer)


def _require_listed_files(archive: Archive, manifest: Manifest) -> None:
    signed = {file.name: file.digest.get("sha256") for file in manifest.subject}
    held = archive.sizes.keys() - {MANIFEST}
    if missing := sorted(signed.keys() - held):
        raise RefusedError(f"It was trimmed: it lacks {listed(missing)}.")
    if added := sorted(held - signed.keys()):
        raise RefusedError(f"It holds what was not signed: {listed(added)}.")
    if sum(archive.sizes[name] for name in held) > min(manifest.predicate.size, CONTENT_LIMIT):
        raise RefusedError("It was edited: it unpacks to more than was signed.")
    if edited := [name for name, sha256 in signed.items() if archive.sha256(name) != sha256]:
        raise RefusedError(f"It was edited: {listed(edited)} is not what was signed.")


def _require_chain(archive: Archive, export: Export, keys: Keyring) -> None:
    """The exporter's word is not taken for it: each entry must be from a key that the reader trusts."""
    previous = None
    for number in range(export.first, export.last + 1):
        try:
            entry = authenticate(archive.read(f"{LEDGER}/{entry_path(number)}", ENTRY_LIMIT), keys)
        except NotAuthenticError as problem:
            raise RefusedError(f"Entry {number} cannot be trusted. {problem.cause}") from problem
        if entry.stamp.sequence != number or (previous and entry.stamp.previous != previous):
            raise RefusedError(f"Its chain breaks at entry {number}: an entry was removed, replaced or moved.")
        previous = entry.id


def _by_signer(export: Export, signer: PublicKey) -> ArchiveVerification:
    if not signer.retirement:
        return ArchiveVerification("valid", "The archive is whole, and its entries form one chain.", export, signer.id)
    if export.exported >= signer.retirement.since:
        return ArchiveVerification("not_valid", "It was signed with a key that had been retired.")
    # A thief can sign any date, and an archive has no place in the ledger that would give it away.
    reason = "It is whole, but the key that signed it has been retired since. Ask for a new export."
    return ArchiveVerification("unknown", reason, export, signer.id)
