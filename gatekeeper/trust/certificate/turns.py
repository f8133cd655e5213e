"""What is signed about a guarded turn. A workspace is an environment to which turns are promoted."""

from datetime import datetime

from msgspec import Struct

from gatekeeper.trust.certificate.releases import Permit, Receipt

WORKSPACE = "workspace"


class CheckRun(Struct, frozen=True):
    command: str
    # None where it did not end in time.
    exit_code: int | None
    # The digest of what it printed.
    output: str


class TurnEvidence(Struct, frozen=True):
    """What a turn's outcome rests on. The ledger keeps the documents that the digests name."""

    # A random name for the turn.
    id: str
    program: str
    started: datetime
    # The generation that it started from.
    base: int
    policy: str | None = None
    # Each changed path, with the digest of what it held before and after. None where nothing was sealed.
    proposal: str | None = None
    checks: tuple[CheckRun, ...] = ()
    # What was asked and answered under the file rules.
    decisions: str | None = None
    # For a rollback, the generation that it brings back.
    restores: int | None = None


class TurnPermit(Permit, frozen=True, kw_only=True):
    """Leave to land one proposal once. Its `certificate` is the digest of its evidence."""

    kind = "turn-permit"

    evidence: TurnEvidence

    def _subject_without_image(self) -> tuple[str, str]:
        return "evidence of a turn", self.certificate


class TurnReceipt(Receipt, frozen=True, kw_only=True):
    """How a turn ended. Its `certificate` is the digest of its evidence."""

    kind = "turn"

    # From 1, counting turns of every outcome.
    turn: int
    # The workspace's, once this turn was over.
    generation: int
    evidence: TurnEvidence

    def _subject_without_image(self) -> tuple[str, str]:
        return "evidence of a turn", str(self.certificate)
