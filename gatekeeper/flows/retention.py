"""The evidence behind signed entries, kept for an auditor. It holds whole answers, so it stays out of the ledger."""

import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from gatekeeper.core.errors import GatekeeperError
from gatekeeper.core.files import hex_of, write_atomically
from gatekeeper.project.settings import forms
from gatekeeper.project.transcript.evidence import transcript_digest, write_evidence
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.trust.certificate.claims import Certificate, Claim
from gatekeeper.trust.certificate.releases import run_behind
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.location import peek
from gatekeeper.trust.standing.decision import standing_of
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import watched

KEPT_EVIDENCE = Path(".gatekeeper/evidence")


def kept_folder(config: Path, transcript: str) -> Path:
    return config.parent / KEPT_EVIDENCE / hex_of(transcript)


def keep_evidence(config: Path, evidence: Evidence) -> None:
    """A read-only project must not stop a signature. An export lists the evidence that it lacks."""
    with suppress(OSError):
        write_atomically(config.parent / KEPT_EVIDENCE / ".gitignore", b"*\n")
        write_evidence(kept_folder(config, transcript_digest(evidence)), evidence)


def prune_evidence(config: Path, ledger: Ledger, agent: str) -> None:
    """Delete this agent's evidence that is older than `keep_evidence` in today's settings. In any doubt, keep it."""
    with suppress(OSError, ValueError, GatekeeperError):
        if not (written := peek(config, "keep_evidence")):
            return
        history, now = ledger.read(), datetime.now(UTC)
        too_old, needed = now - timedelta(seconds=forms.period(written)), _needed(history, agent, now)
        for entry in history.of(Claim, agent):
            if (trial := run_behind(entry.claim)) and trial.probed < too_old and entry.id not in needed:
                shutil.rmtree(kept_folder(config, trial.digests.transcript), ignore_errors=True)


def _needed(history: History, agent: str, now: datetime) -> set[str]:
    """The entries behind the standing of each certificate that is valid or in use."""
    in_use = {item.certificate.id for item in watched(history, agent) if item.certificate}
    needed: set[str] = set()
    for certificate in history.of(Certificate, agent):
        standing = standing_of(certificate, history, now)
        if standing.state == "valid" or certificate.id in in_use:
            needed.update(entry.id for entry in (certificate, standing.renewal, standing.revocation) if entry)
    return needed
