"""Storing a certificate beside its image, and finding it there again."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import cast

from gatekeeper.core.errors import NoVerdictError, RefusedError, UsageError
from gatekeeper.core.files import read_limited
from gatekeeper.core.text import in_utc
from gatekeeper.flows.release.referrers import add_bundle, bundles_of
from gatekeeper.flows.release.registry import Repository
from gatekeeper.flows.verification import verify
from gatekeeper.trust.certificate.claims import Certificate, digest_in, repository_in
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT, Entry, predicate_type
from gatekeeper.trust.certificate.keys import Keyring
from gatekeeper.trust.ledger.keyfiles import read_trusted_keys
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.standing.decision import NotAuthenticError, authenticate, doubt_about


def attach_file(
    file: Path, config: Path, *, image: str | None = None, ledger: str | None = None, pems: Sequence[Path] = ()
) -> str:
    """Returns the image. cosign knows nothing of revocation or expiry, so only what stands today is attached."""
    opened = open_ledger(config, ledger, keys=read_trusted_keys(pems))
    verification = verify(read_limited(file, ENTRY_LIMIT), opened, now=datetime.now(UTC), image=image)
    entry, standing = verification.entry, verification.standing
    if not entry or standing.state != "valid":
        error = RefusedError if verification.exit_code == RefusedError.exit_code else NoVerdictError
        raise error(f"Not attached, as it is {standing.state.replace('_', ' ')}. {standing.reason}")
    if not (image := image or entry.claim.image):
        raise UsageError("This certificate is bound to no image.", "Earn one that is: gatekeeper check --image REF")
    annotations = {
        "dev.sigstore.bundle.content": "dsse-envelope",
        "dev.sigstore.bundle.predicateType": predicate_type(Certificate),
        "org.opencontainers.image.created": f"{in_utc(entry.stamp.signed):%Y-%m-%dT%H:%M:%SZ}",
    }
    bundle = entry.envelope.to_bundle(opened.keys[entry.stamp.signer])
    add_bundle(Repository(repository_in(image), push=True), digest_in(image), bundle, annotations)
    return image


def fetch_certificate(image: str, keys: Keyring) -> bytes:
    """The newest that a trusted key signed for this image. Whether it stands is for `verify` to say."""
    bundles = list(bundles_of(Repository(repository_in(image)), digest_in(image)))
    if not bundles:
        raise NoVerdictError(f"No certificate is attached to {image}.", "Name its file, or run `gatekeeper attach`.")

    def rank(entry: Entry[Certificate]) -> tuple[bool, bool, datetime]:
        # Whoever stole a key since retired must not hide a good certificate behind a later date.
        doubt = doubt_about(entry, keys, None)
        return entry.claim.digest == digest_in(image), not (doubt and doubt.state == "not_valid"), entry.stamp.signed

    if not (best := max(_certificates(bundles, keys), key=rank, default=None)):
        raise RefusedError(f"Nothing that is attached to {image} is a certificate from a trusted key.")
    return best.envelope.to_json()


def _certificates(bundles: Iterable[bytes], keys: Keyring) -> Iterator[Entry[Certificate]]:
    for bundle in bundles:
        try:
            entry = authenticate(bundle, keys)
        except NotAuthenticError:
            continue
        if isinstance(entry.claim, Certificate):
            yield cast("Entry[Certificate]", entry)
