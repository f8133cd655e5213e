"""The evidence behind signed entries, kept for an auditor. It holds whole answers, so it stays out of the ledger."""

from contextlib import suppress
from pathlib import Path

from gatekeeper.core.files import hex_of, write_atomically
from gatekeeper.project.transcript.evidence import transcript_digest, write_evidence
from gatekeeper.project.transcript.model import Evidence

KEPT_EVIDENCE = Path(".gatekeeper/evidence")


def kept_folder(config: Path, transcript: str) -> Path:
    return config.parent / KEPT_EVIDENCE / hex_of(transcript)


def keep_evidence(config: Path, evidence: Evidence) -> None:
    """A read-only project must not stop a signature. An export lists the evidence that it lacks."""
    with suppress(OSError):
        write_atomically(config.parent / KEPT_EVIDENCE / ".gitignore", b"*\n")
        write_evidence(kept_folder(config, transcript_digest(evidence)), evidence)
