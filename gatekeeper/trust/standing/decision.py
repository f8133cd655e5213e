"""The trust decision: is this file authentic, is this ledger whole, and does this certificate stand?"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from gatekeeper.core.errors import NoVerdictError, RefusedError
from gatekeeper.trust.certificate.claims import Certificate, Claim, Renewal, Revocation, digest_in
from gatekeeper.trust.certificate.entry import Entry, StoredEntry, parse_entry
from gatekeeper.trust.certificate.envelope import Envelope
from gatekeeper.trust.certificate.keys import Keyring
from gatekeeper.trust.standing.history import History

State = Literal["valid", "revoked", "not_valid", "lapsed", "unknown"]

EXIT_CODES: dict[State, int] = {"valid": 0, "revoked": 1, "not_valid": 1, "lapsed": 3, "unknown": 3}
# How far the clocks of the prober, the signer and the reader may differ.
CLOCK_SKEW = timedelta(minutes=5)


class Standing(NamedTuple):
    state: State
    reason: str
    expires: datetime | None = None
    # The newest passing re-check.
    renewal: Entry[Renewal] | None = None
    revocation: Entry[Revocation] | None = None


class NotAuthenticError(RefusedError):
    pass


class BrokenLedgerError(NoVerdictError):
    pass


def authenticate(content: bytes, keys: Keyring) -> Entry[Claim]:
    """The entry in an envelope or a bundle. Only pinned keys are tried, whatever the file says about its own."""
    try:
        envelope = Envelope.parse(content)
    except ValueError as problem:
        raise NotAuthenticError(f"It is not a signed Gatekeeper statement ({problem}).") from problem
    signer = next((key for key in keys.values() if envelope.is_signed_by(key)), None)
    if signer is None and envelope.keyid in keys:
        raise NotAuthenticError("The signature does not match: the file was edited after it was signed.")
    if signer is None:
        raise NotAuthenticError("The signature is not from a trusted key.")
    try:
        entry = parse_entry(envelope)
    except ValueError as problem:
        raise NotAuthenticError(f"The signature is good, but what it signs is not ours ({problem}).") from problem
    if entry.stamp.signer != signer.id:
        raise NotAuthenticError("It names another key than the one that signed it.")
    return entry


def verify_chain(stored: Iterable[bytes], keys: Keyring, *, every_signature: bool = False) -> History:
    """Each entry signs the id of the one before, so a key's last signature in a row vouches for its earlier ones."""
    entries = [_parse_link(number, content) for number, content in enumerate(stored, 1)]
    for number, entry in enumerate(entries, 1):
        links = (entries[number - 2].id, entries[0].id) if number > 1 else (None, None)
        if entry.stamp.sequence != number or (entry.stamp.previous, entry.stamp.ledger) != links:
            raise BrokenLedgerError(f"its chain breaks at entry {number}: an entry was edited, removed or moved")
        if not (key := keys.get(entry.stamp.signer)):
            raise BrokenLedgerError(f"entry {number} is signed by {entry.stamp.signer}, which is not a trusted key")
        vouched_for = number < len(entries) and entries[number].stamp.signer == entry.stamp.signer
        if (every_signature or not vouched_for) and not entry.envelope.is_signed_by(key):
            raise BrokenLedgerError(f"the signature of entry {number} does not match")
    return History(entries, _signed_after_retirement(entries, keys))


def doubt_about(entry: Entry[Claim], keys: Keyring, history: History | None) -> Standing | None:
    """Why an authentic entry of any kind cannot be relied on, if there is a reason."""
    retirement = keys[entry.stamp.signer].retirement
    if retirement and (entry.stamp.signed >= retirement.since or (history and entry.id in history.void)):
        return Standing("not_valid", "It was signed with a key that had been retired.")
    if history and not history.holds(entry.id):
        return Standing("unknown", "The ledger does not hold it: the ledger is an older copy, a fork or another one.")
    if retirement and not history:
        return Standing("unknown", "Its key has been retired, and only the ledger can show that it was signed before.")
    return None


def standing_of(
    certificate: Entry[Certificate], history: History | None, now: datetime, *, image: str | None = None
) -> Standing:
    """Where a certificate stands that is beyond doubt. With no history, only its own expiry can end it."""
    claim = certificate.claim
    # 1. It must be for the image in hand.
    if image and claim.image is None:
        return Standing("not_valid", "It is bound to no image, so it cannot vouch for this one.")
    if image and claim.digest != digest_in(image):
        return Standing("not_valid", f"It is for another image: {claim.image}.")
    # 2. Nothing outweighs a revocation: not a later pass, and not a clock that is set back.
    if history and (revocation := history.revocation_of(certificate)):
        return Standing("revoked", revocation.claim.reason, revocation=revocation)
    # 3. Evidence counts from when probing began.
    if claim.trial.probed - now > CLOCK_SKEW:
        return Standing("unknown", "Its evidence is dated in the future.")
    renewals = history.renewals(certificate) if history else ()
    known = (each for each in renewals if each.claim.trial.probed - now <= CLOCK_SKEW)
    renewal = max(known, key=lambda each: each.claim.expires, default=None)
    expires = max(claim.expires, renewal.claim.expires) if renewal else claim.expires
    # 4. Trust runs out, so a dead schedule or a withheld revocation ends here.
    if now >= expires:
        return Standing("lapsed", "No passing re-check renewed it in time.", expires, renewal)
    reason = "It is signed by a trusted key, and has not lapsed" + (" or been revoked." if history else ".")
    return Standing("valid", reason, expires, renewal)


def _parse_link(number: int, content: bytes) -> Entry[Claim]:
    try:
        return StoredEntry(Envelope.parse(content))
    except ValueError as problem:
        raise BrokenLedgerError(f"entry {number} is damaged ({problem})") from problem


def _signed_after_retirement(entries: Sequence[Entry[Claim]], keys: Keyring) -> frozenset[str]:
    """Judged by place in the chain, never by the entry's own date, which a thief would choose."""
    void: set[str] = set()
    for key_id, key in keys.items():
        if key.retirement:
            last = next((each.stamp.sequence for each in entries if each.id == key.retirement.last_entry), 0)
            void.update(entry.id for entry in entries[last:] if entry.stamp.signer == key_id)
    return frozenset(void)
