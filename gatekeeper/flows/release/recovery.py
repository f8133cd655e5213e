"""Closing a promotion that was killed before it could sign its receipt."""

import fcntl
import os
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from gatekeeper.flows.release.plan import PromotionPlan
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.certificate.releases import Permit, Receipt
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.standing.deployments import open_permits
from gatekeeper.trust.standing.history import History


class Holder:
    """A locked file that stands for one promotion. The system unlocks it once we and our command have both died."""

    def __init__(self) -> None:
        self.name = os.urandom(16).hex()

    def __enter__(self) -> Self:
        self.descriptor = os.open(_lock_path(self.name), os.O_CREAT | os.O_EXCL | os.O_RDONLY, 0o600)
        fcntl.flock(self.descriptor, fcntl.LOCK_EX)
        return self

    def __exit__(self, problem: object, *_: object) -> None:
        # After an error the permit may still be open, and the file tells the next command that nobody holds it.
        if not problem:
            _lock_path(self.name).unlink(missing_ok=True)
        os.close(self.descriptor)


def recover(plan: PromotionPlan, ledger: Ledger, key: SigningKey, *, take_over: bool) -> Entry[Receipt] | None:
    """Sign the missing receipt, if the environment has an open permit whose holder is gone."""
    abandoned: Permit | None = None

    def decide(history: History) -> Receipt | None:
        nonlocal abandoned
        permit = open_permits(history, plan.agent).get(plan.name)
        if not permit or not (cause := _why_abandoned(permit.claim, take_over)):
            return None
        abandoned = claim = permit.claim
        return Receipt(
            claim.agent,
            claim.image,
            claim.environment,
            "aborted",
            f"It never finished: {cause}. How far its command got is not known.",
            claim.certificate,
            permit.id,
            command_ran=True,
            rollback=claim.rollback,
        )

    receipt = ledger.append(decide, key)
    if receipt and abandoned and _has_died(abandoned):
        _lock_path(abandoned.holder).unlink(missing_ok=True)
    return receipt


def _why_abandoned(permit: Permit, take_over: bool) -> str | None:
    if _has_died(permit):
        return "its process was killed"
    if datetime.now(UTC) >= permit.expires:
        return "its permit ran out"
    return "another promotion took over" if take_over else None


def _has_died(permit: Permit) -> bool:
    """Known only on the holder's own machine."""
    try:
        with _lock_path(permit.holder).open("rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def _lock_path(holder: str | None) -> Path:
    return Path(tempfile.gettempdir()) / f"gatekeeper-promotion-{holder}.lock"
