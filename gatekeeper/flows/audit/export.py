"""Writing the archive. Each file is put in because a signed entry names it, so nothing else can slip in."""

import hashlib
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.files import digest, read_limited, written_atomically
from gatekeeper.flows.audit.manifest import (
    CONTENT_LIMIT,
    EVIDENCE,
    LEDGER,
    MANIFEST,
    MANIFEST_LIMIT,
    SIGNERS,
    SUMMARY,
    Export,
    Listed,
    sign_manifest,
)
from gatekeeper.flows.audit.period import Period, period_of
from gatekeeper.flows.audit.summary import summary_of
from gatekeeper.flows.retention import kept_folder
from gatekeeper.project.run_files import INPUTS, TRANSCRIPT
from gatekeeper.project.transcript.evidence import SIZE_LIMIT, read_evidence
from gatekeeper.trust.certificate.keys import format_keyring
from gatekeeper.trust.ledger.keyfiles import load_signing_key
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.ledger.store import blob_path, entry_path
from gatekeeper.trust.standing.published import published_history


def export(
    archive: Path,
    config: Path,
    *,
    location: str | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
    searched: Sequence[Path] = (),
) -> Export:
    """`searched` are folders that may hold more evidence than the project kept, such as a pipeline's artifacts."""
    key, ledger = load_signing_key(config.parent), open_ledger(config, location)
    ledger.require_trusted(key)
    history, now = published_history(ledger.read_existing(every_signature=True)), datetime.now(UTC)
    # A signer whose clock is ahead must not push the newest entries out of a period that runs to the present.
    present = max(now, *(entry.stamp.signed for entry in history.entries))
    period = period_of(history, since, min(until or present, present))
    runs, evidence = period.trials(), _evidence_for(period, config, searched)
    summary = summary_of(period, history, runs.keys() - evidence.keys(), now)

    with written_atomically(archive) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        files = [_add(zipped, name, content) for name, content in _contents(period, ledger, evidence, summary)]
        first, last = period.chain[0].stamp.sequence, period.chain[-1].stamp.sequence
        size = sum(member.file_size for member in zipped.infolist())
        facts = Export(now, since, period.until, first, last, len(history.entries), len(runs), len(evidence), size)
        manifest = sign_manifest(files, facts, key)
        if size > CONTENT_LIMIT or len(manifest) > MANIFEST_LIMIT:
            raise UsageError(
                "That is more than one archive may hold.", "Export shorter periods, with --since and --until."
            )
        _add(zipped, MANIFEST, manifest)
    return facts


def _contents(
    period: Period, ledger: Ledger, evidence: Mapping[int, Path], summary: str
) -> Iterator[tuple[str, bytes]]:
    yield SUMMARY, summary.encode()
    yield SIGNERS, format_keyring(ledger.keys).encode()
    for entry in period.chain:
        yield f"{LEDGER}/{entry_path(entry.stamp.sequence)}", entry.envelope.to_json()
    for inputs in dict.fromkeys(certificate.claim.inputs for certificate in period.certificates()):
        yield f"{LEDGER}/{blob_path(inputs)}", ledger.blob(inputs)
    for number, folder in evidence.items():
        for name in (TRANSCRIPT, INPUTS):
            yield f"{EVIDENCE}/{number}/{name}", read_limited(folder / name, SIZE_LIMIT, NoVerdictError)


def _add(zipped: zipfile.ZipFile, name: str, content: bytes) -> Listed:
    zipped.writestr(name, content)
    return Listed(name, {"sha256": hashlib.sha256(content).hexdigest()})


def _evidence_for(period: Period, config: Path, searched: Sequence[Path]) -> dict[int, Path]:
    """By entry number, a folder that holds the very transcript that was signed."""
    wanted = {number: trial.digests.transcript for number, trial in period.trials().items()}
    folders = [kept_folder(config, transcript) for transcript in wanted.values()]
    for root in searched:
        if not root.is_dir():
            raise UsageError(f"There is no folder {root} to look for evidence in.")
        folders += [path.parent for path in root.rglob(TRANSCRIPT)]
    found = dict(_intact(folders))
    return {number: found[transcript] for number, transcript in sorted(wanted.items()) if transcript in found}


def _intact(folders: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    for folder in folders:
        with suppress(NoVerdictError):
            read_evidence(folder)
            yield digest(read_limited(folder / TRANSCRIPT, SIZE_LIMIT, NoVerdictError)), folder
