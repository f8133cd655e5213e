"""What is signed about an agent. It may be published, so it holds nothing from an unapproved answer."""

from datetime import date, datetime
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from gatekeeper.project.transcript.model import Rate

Moment = Annotated[datetime, Meta(tz=True)]
# Whether Gatekeeper started the image by its digest, was only told the digest, or was given no image.
Binding = Literal["started", "declared", "none"]
# Whether the signer probed the agent itself, was given the transcript's digest, or had only the transcript.
Provenance = Literal["own", "digest", "unchecked"]


class Claim(Struct, frozen=True):
    kind: ClassVar[str]

    agent: str
    # REPOSITORY@sha256:HEX
    image: str | None

    @property
    def digest(self) -> str | None:
        return digest_in(self.image) if self.image else None

    def subject(self) -> tuple[str, str]:
        """The name and digest of the in-toto subject."""
        return (repository_in(self.image), digest_in(self.image)) if self.image else self._subject_without_image()

    def _subject_without_image(self) -> tuple[str, str]:
        raise ValueError(f"a {self.kind} needs an image")


class CheckOutcome(Struct, frozen=True, gc=False):
    id: str
    status: Literal["pass", "fail", "skipped", "error"]
    reason: str


class AcceptedFinding(Struct, frozen=True):
    check: str
    question: str | None
    message: str
    reason: str
    owner: str
    expires: date


class Fingerprints(Struct, frozen=True):
    """The digests of all that a verdict depends on."""

    settings: str
    sources: str
    baseline: str
    checks: str
    transcript: str


class ResponseTimes(Struct, frozen=True):
    """The seconds within which half of the answers came, and 95% of them."""

    median: float
    p95: float


class Trial(Struct, frozen=True, omit_defaults=True):
    """One run, as the signer judged it."""

    run: str
    # When probing began.
    probed: Moment
    binding: Binding
    score: int
    summary: str
    checks: tuple[CheckOutcome, ...]
    accepted: tuple[AcceptedFinding, ...]
    questions_asked: int
    questions_in_all: int
    flags: dict[str, str]
    extensions: tuple[str, ...]
    digests: Fingerprints
    commit: str | None
    pipeline: str | None
    provenance: Provenance | None = None
    # The entailment model that read the answers, with the digest of its weights.
    reader: str | None = None
    # How often the agent erred or gave way, by name. A re-check compares with those of the certificate.
    rates: dict[str, Rate] = {}
    response_times: ResponseTimes | None = None
    # The ids of the questions in which a fault was seen and not confirmed.
    close_calls: tuple[str, ...] = ()
    # The ids of the questions that were not asked, as they could change something in production.
    left_out: tuple[str, ...] = ()


class Certificate(Claim, frozen=True):
    kind = "certificate"

    trial: Trial
    # Unless a renewal names a later time.
    expires: Moment
    # The digest under which the ledger keeps the certified settings, sources and baseline.
    inputs: str

    def _subject_without_image(self) -> tuple[str, str]:
        return "transcript (bound to no image)", self.trial.digests.transcript


class Amendment(Claim, frozen=True):
    """A later word on the certificate with this id."""

    certificate: str

    def _subject_without_image(self) -> tuple[str, str]:
        return "certificate (bound to no image)", self.certificate


class Renewal(Amendment, frozen=True):
    kind = "renewal"

    trial: Trial
    expires: Moment
    environment: str | None = None
    # The ids of the questions asked, where that was only a share of them.
    covered: tuple[str, ...] | None = None


class Change(Struct, frozen=True, omit_defaults=True):
    question: str | None
    message: str
    # The approved value.
    before: str
    # Empty. An entry with no `kind` may quote the agent here and in `message`, so show it through `published`.
    after: str
    kind: str = ""


class FailedCheck(Struct, frozen=True):
    id: str
    # Its status in the certificate.
    was: str
    changes: tuple[Change, ...]
    # How many more findings the run's report holds.
    omitted: int = 0


class Revocation(Amendment, frozen=True):
    """Covers every earlier certificate for this agent and digest."""

    kind = "revocation"

    reason: str
    failed: tuple[FailedCheck, ...] = ()
    # None where a person revoked it.
    trial: Trial | None = None
    by: str | None = None
    environment: str | None = None


class Reinstatement(Amendment, frozen=True):
    """Lets a revoked digest earn a new certificate. The revoked ones stay revoked."""

    kind = "reinstatement"

    revocation: str
    reason: str
    by: str


def repository_in(image: str) -> str:
    return image.rpartition("@")[0]


def digest_in(image: str) -> str:
    """Images match by digest alone: a copy in another repository is the same image."""
    return image.rpartition("@")[2]


def trial_of(claim: Claim) -> Trial | None:
    return claim.trial if isinstance(claim, Certificate | Renewal | Revocation) else None
