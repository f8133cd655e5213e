"""Whether evidence is what the probing wrote. Its seal cannot say, since whoever edits a transcript can seal it again.

So the transcript's digest reaches the signer by another way. Where one checkout probes and signs, that is a note beside
the signing key. Where jobs are separate, the signer is given the digest.
"""

import os
from contextlib import suppress
from pathlib import Path

from gatekeeper.core.errors import RefusedError
from gatekeeper.core.files import hex_of, write_atomically
from gatekeeper.project.transcript.evidence import transcript_digest
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.trust.certificate.claims import Provenance

OWN_RUNS = Path(".gatekeeper/runs")
MOST_NOTES = 1000


def note_own_run(evidence: Evidence, config: Path) -> None:
    """A checkout that cannot be written to keeps no notes, and so signs as a separate job does."""
    folder = _notes_for(evidence, config)
    with suppress(OSError):
        write_atomically(config.parent / OWN_RUNS / ".gitignore", b"*\n", durable=False)
        write_atomically(folder / hex_of(transcript_digest(evidence)), b"", durable=False)
        for note in sorted(folder.iterdir(), key=os.path.getmtime)[:-MOST_NOTES]:
            note.unlink()


def is_own_run(evidence: Evidence, config: Path) -> bool:
    return (_notes_for(evidence, config) / hex_of(transcript_digest(evidence))).exists()


def provenance_of(evidence: Evidence, config: Path, digest: str | None) -> Provenance:
    """Refuses evidence that differs from `digest` or, with none, from all that this checkout has probed."""
    # An empty digest is what an unset variable in a script gives, and must not switch the check off.
    if digest is not None:
        if hex_of(digest.strip().lower()) != hex_of(transcript_digest(evidence)):
            raise RefusedError(
                "The transcript does not have the digest that was given: it was edited, or is from another run.",
                "Probe again, and sign that run's evidence.",
            )
        return "digest"
    if is_own_run(evidence, config):
        return "own"
    if _notes_for(evidence, config).exists():
        raise RefusedError(
            "This transcript is not one that was recorded here: it was edited after the run, or made elsewhere.",
            "For a run from elsewhere, add --digest with what `sha256sum transcript.jsonl` gave there.",
        )
    return "unchecked"


def _notes_for(evidence: Evidence, config: Path) -> Path:
    """A team may run `check` where it signs, and still probe for its re-checks in another job."""
    return config.parent / OWN_RUNS / ("recheck" if evidence.run.certificate else "check")
