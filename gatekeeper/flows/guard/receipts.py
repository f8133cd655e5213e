"""Verifying a turn's receipt, whose keys and ledger are guard's own and not the project's."""

import json
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from gatekeeper.core.errors import UsageError
from gatekeeper.flows.guard.ledger import trusted_keys
from gatekeeper.flows.guard.results import summary_of
from gatekeeper.flows.verification import Verification, verify
from gatekeeper.guard.state import GuardState
from gatekeeper.trust.certificate.releases import Receipt
from gatekeeper.trust.certificate.turns import TurnReceipt
from gatekeeper.trust.ledger.keyfiles import read_trusted_keys
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.ledger.location import store_at
from gatekeeper.trust.standing.decision import Standing


def verify_turn(
    content: bytes, config: Path, *, pems: Sequence[Path], ledger: str | None, now: datetime, expect: str
) -> Verification:
    state = GuardState(config.parent)
    if not (keys := read_trusted_keys(pems) or trusted_keys(state)):
        raise UsageError(
            f"No turn has been signed in {state.workspace}, so there is no key to trust.",
            "Run this in the workspace, or name the signer's public key with --key.",
        )
    opened = Ledger(store_at(ledger or str(state.ledger), Path()), keys, named=bool(ledger))
    verification = verify(content, opened, now=now, expect=TurnReceipt.kind if expect == Receipt.kind else expect)
    claim = verification.entry and verification.entry.claim
    if verification.standing.state != "valid" or not isinstance(claim, TurnReceipt):
        return verification
    # Scripts read the summary beside the envelope, which the signature does not cover.
    written = json.loads(content)
    if edited := [name for name, value in summary_of(claim).items() if written.get(name, value) != value]:
        return verification._replace(
            standing=Standing("not_valid", f"Its `{edited[0]}` is not the one that was signed.")
        )
    return verification._replace(
        standing=Standing("valid", f"This receipt is authentic: the turn was {claim.outcome}.")
    )
