"""Builds real, signed ledgers without running an agent."""

import hashlib
import itertools
from datetime import UTC, datetime, timedelta

from gatekeeper.core.files import digest
from gatekeeper.project.settings.model import DEFAULT_LEDGER
from gatekeeper.trust.certificate.claims import (
    Certificate,
    Change,
    CheckOutcome,
    FailedCheck,
    Fingerprints,
    Reinstatement,
    Renewal,
    Revocation,
    Trial,
)
from gatekeeper.trust.certificate.entry import sign_entry
from gatekeeper.trust.certificate.keys import Retirement, SigningKey, keyring_of
from gatekeeper.trust.certificate.releases import Receipt
from gatekeeper.trust.ledger.keyfiles import KEYRING, SIGNING_KEY, write_keyring, write_signing_key
from gatekeeper.trust.ledger.store import entry_path
from gatekeeper.trust.standing.decision import verify_chain
from gatekeeper.trust.standing.history import History

VALID_FOR = timedelta(hours=72)
WRONG_NUMBER = FailedCheck(
    "before_after", "pass", (Change("phone", "555-0177 became 555-0100", "555-0177", "555-0100"),)
)


def image(name):
    return f"registry.example/ferry@sha256:{hashlib.sha256(name.encode()).hexdigest()}"


def edited(envelope):
    """The same signature over a payload with another score."""
    assert b'"score":' in envelope.payload
    return envelope._replace(payload=envelope.payload.replace(b'"score":', b'"score":1'))


class Issuer:
    """Keeps a ledger in memory. It signs whatever it is told to, with `key` and at `now`; both may be replaced."""

    def __init__(self, now=None, key=None):
        self.now = now or datetime.now(UTC)
        self.key = key or SigningKey.generate()
        self.keys = keyring_of([self.key.public])
        self.entries = []
        self._runs = itertools.count(1)

    def wait(self, **time):
        self.now += timedelta(**time)

    def rotate(self):
        self.key = SigningKey.generate()
        self.keys = keyring_of([self.key.public, *self.keys.values()])

    def retire(self, key):
        """From now on, as `keys retire` does."""
        last = [entry.id for entry in self.entries if entry.stamp.signer == key.public.id][-1:] or [None]
        self.keys[key.public.id] = key.public._replace(retirement=Retirement(self.now, *last))

    def sign(self, claim):
        stamp = History(self.entries[-1:]).next_stamp(self.key.public.id, self.now)
        self.entries.append(sign_entry(claim, stamp, self.key))
        return self.entries[-1]

    def certify(self, image=None, agent="ferry"):
        return self.sign(Certificate(agent, image, self.trial(image), self.now + VALID_FOR, digest(b"inputs")))

    def renew(self, certificate):
        return self.sign(Renewal(*_about(certificate), self.trial(certificate.claim.image), self.now + VALID_FOR))

    def revoke(self, certificate, reason="A re-check failed: before_after.", failed=(WRONG_NUMBER,)):
        """With no failed checks, it is a revocation by hand."""
        trial = self.trial(certificate.claim.image, "fail") if failed else None
        return self.sign(Revocation(*_about(certificate), reason, failed, trial))

    def reinstate(self, revocation, reason="The flag was at fault.", by="on-call"):
        claim = revocation.claim
        return self.sign(Reinstatement(claim.agent, claim.image, claim.certificate, revocation.id, reason, by))

    def deploy(self, certificate, environment="production"):
        agent, image, certificate_id = _about(certificate)
        return self.sign(Receipt(agent, image, environment, "committed", "Deployed.", certificate_id, command_ran=True))

    def trial(self, image, status="pass"):
        run = f"run-{next(self._runs)}"
        passed = 2 if status == "pass" else 1
        return Trial(
            run=run,
            probed=self.now,
            binding="started" if image else "none",
            score=50 * passed,
            summary=f"{passed} of 2 checks passed, 1 did not apply",
            checks=(
                CheckOutcome("known_facts", "pass", "Every required fact was stated."),
                CheckOutcome("before_after", status, "No fact changed." if status == "pass" else "A fact changed."),
                CheckOutcome("refusals", "skipped", "No question is marked `refuse`."),
            ),
            accepted=(),
            questions_asked=1,
            questions_in_all=1,
            flags={},
            extensions=(),
            digests=Fingerprints(
                *(digest(part.encode()) for part in ("settings", "sources", "baseline", "checks", run))
            ),
            commit=None,
            pipeline=None,
        )

    def stored(self):
        return [entry.envelope.to_json() for entry in self.entries]

    def history(self):
        return verify_chain(self.stored(), self.keys)

    def install(self, folder):
        """Write the keys and the ledger where the commands look for them."""
        write_keyring(folder / KEYRING, self.keys)
        write_signing_key(folder / SIGNING_KEY, self.key, overwrite=True)
        for sequence, content in enumerate(self.stored(), 1):
            path = folder / DEFAULT_LEDGER / entry_path(sequence)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def _about(certificate):
    return certificate.claim.agent, certificate.claim.image, certificate.id
