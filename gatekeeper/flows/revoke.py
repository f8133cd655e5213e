"""What a person decides: to revoke a certificate, or to let a revoked image back."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.files import read_limited
from gatekeeper.core.text import listed
from gatekeeper.flows.lookup import Choice, choose_agent, choose_certificate
from gatekeeper.flows.news import Listener, News, tell
from gatekeeper.flows.outputs import why_unwritten, write_entry
from gatekeeper.trust.certificate.claims import Certificate, Reinstatement, Revocation, digest_in
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT, Entry
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.ledger.keyfiles import load_signing_key
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.location import open_ledger, peek
from gatekeeper.trust.standing.decision import authenticate
from gatekeeper.trust.standing.history import History


class Revoked(NamedTuple):
    revocation: Entry[Revocation]
    # False where it had been revoked already.
    new: bool
    # Why its file could not be written, where it could not.
    unwritten: str = ""


def revoke(
    config: Path,
    *,
    reason: str,
    by: str | None = None,
    file: Path | None = None,
    image: str | None = None,
    environment: str | None = None,
    agent: str | None = None,
    ledger: str | None = None,
    out: Path | None = None,
    listeners: Sequence[Listener] = (),
) -> Revoked:
    """Revoke the certificate in `file`, else that of `image`, else the one that a re-check would test."""
    key, opened = load_signing_key(config.parent), open_ledger(config, ledger)
    history = opened.read_existing()
    if file:
        certificate = history.find(Certificate, authenticate(read_limited(file, ENTRY_LIMIT), opened.keys).id)
    elif image:
        certificate = history.newest_certificate(choose_agent(history, config, agent), digest_in(image))
    else:
        certificate = choose_certificate(history, choose_agent(history, config, agent), environment).certificate
    if not certificate:
        raise NoVerdictError(f"The ledger holds no certificate that matches {file or image}.")

    revoked = _sign_revocation(certificate, opened, key, reason, by)
    tell(listeners, News(config, opened, Choice(certificate, environment), key))
    try:
        if out:
            write_entry(out, revoked.revocation)
    except (OSError, UsageError) as problem:
        return revoked._replace(unwritten=why_unwritten(problem))
    return revoked


def _sign_revocation(
    certificate: Entry[Certificate], ledger: Ledger, key: SigningKey, reason: str, by: str | None
) -> Revoked:
    claim = certificate.claim
    earlier: list[Entry[Revocation]] = []

    def decide(history: History) -> Revocation | None:
        if revocation := history.revocation_of(certificate):
            earlier.append(revocation)
            return None
        return Revocation(claim.agent, claim.image, certificate.id, reason, by=by)

    entry = ledger.append(decide, key)
    return Revoked(entry or earlier[0], new=entry is not None)


def reinstate(
    config: Path, *, reason: str, by: str, image: str | None = None, agent: str | None = None, ledger: str | None = None
) -> Entry[Reinstatement]:
    """Lift every bar on `image`, under whichever name it was revoked. With no image, on the only one that is barred."""
    key, opened = load_signing_key(config.parent), open_ledger(config, ledger)
    digest = _barred_digest(opened.read_existing(), image, agent, peek(config, "agent", "name"))

    def decide(history: History) -> Reinstatement | None:
        for bar in history.bars():
            if bar.claim.digest == digest and agent in (None, bar.claim.agent):
                return Reinstatement(bar.claim.agent, bar.claim.image, bar.claim.certificate, bar.id, reason, by)
        return None

    if not (entries := list(iter(lambda: opened.append(decide, key), None))):
        raise UsageError("There is nothing to reinstate: someone has just done so.")
    return entries[-1]


def _barred_digest(history: History, image: str | None, agent: str | None, configured: str | None) -> str | None:
    bars = [bar.claim for bar in history.bars() if agent in (None, bar.claim.agent)]
    if image:
        bars = [bar for bar in bars if bar.digest == digest_in(image)]
    elif not agent and configured in history.agents():
        # In a shared ledger, another agent's image comes back only when it is named.
        bars = [bar for bar in bars if bar.agent == configured]
    images = {bar.digest: str(bar.image) for bar in bars}
    if not images:
        what = image or f"an image of {agent or configured or 'any agent'}"
        raise UsageError(
            f"There is nothing to reinstate: no revocation bars {what}.",
            "A new run can be certified as usual: gatekeeper check, then gatekeeper certify.",
        )
    if len(images) > 1:
        raise UsageError(f"Several images are barred: {listed(list(images.values()))}.", "Choose one with --image.")
    return next(iter(images))
