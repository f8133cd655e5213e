"""What a person decides: to revoke a certificate, or to let a revoked image back."""

from typing import NamedTuple

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.text import listed
from gatekeeper.trust.certificate.claims import Certificate, Reinstatement, Revocation, digest_in
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.standing.history import History


class Revoked(NamedTuple):
    revocation: Entry[Revocation]
    # False where it had been revoked already.
    new: bool


def revoke(
    certificate: Entry[Certificate], ledger: Ledger, key: SigningKey, *, reason: str, by: str | None = None
) -> Revoked:
    claim = certificate.claim
    earlier: list[Entry[Revocation]] = []

    def decide(history: History) -> Revocation | None:
        if not history.holds(certificate.id):
            raise NoVerdictError(f"The ledger at {ledger.name} does not hold this certificate.")
        if revocation := history.revocation_of(certificate):
            earlier.append(revocation)
            return None
        return Revocation(claim.agent, claim.image, certificate.id, reason, by=by)

    entry = ledger.append(decide, key)
    return Revoked(entry or earlier[0], new=entry is not None)


def reinstate(
    agent: str, image: str | None, ledger: Ledger, key: SigningKey, *, reason: str, by: str
) -> Entry[Reinstatement]:
    """With no image, the only one that is barred."""

    def decide(history: History) -> Reinstatement:
        digests = [digest_in(image)] if image else dict.fromkeys(e.claim.digest for e in history.of(Revocation, agent))
        bars = [bar for digest in digests if (bar := history.bar(agent, digest))]
        if not bars:
            raise UsageError(
                f"There is nothing to reinstate: no revocation bars {image or f'an image of {agent}'}.",
                "A new run can be certified as usual: gatekeeper check, then gatekeeper certify.",
            )
        if bars[1:]:
            images = listed([str(bar.claim.image) for bar in bars])
            raise UsageError(f"Several images are barred: {images}.", "Choose one with --image.")
        revoked = bars[0].claim
        return Reinstatement(agent, revoked.image, revoked.certificate, bars[0].id, reason, by)

    return ledger.append(decide, key)
