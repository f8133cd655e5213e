"""Gatekeeper from Python. A verdict is a return value; only trouble in reaching one raises `GatekeeperError`."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path

from gatekeeper.core.errors import GatekeeperError, NoVerdictError, RefusedError, UsageError
from gatekeeper.core.files import read_limited
from gatekeeper.flows import approve as approving
from gatekeeper.flows import check as checking
from gatekeeper.flows import replay as replaying
from gatekeeper.flows import verify as verifying
from gatekeeper.flows.approve import Proposal
from gatekeeper.flows.outputs import clear_outputs, write_outputs
from gatekeeper.flows.verify import Verification
from gatekeeper.project.load import load_inputs
from gatekeeper.project.settings.paths import DEFAULT_CONFIG
from gatekeeper.project.transcript.model import Selection
from gatekeeper.report.model import CheckResult, Finding, Report
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT
from gatekeeper.trust.ledger.keyfiles import read_trusted_keys
from gatekeeper.trust.ledger.location import open_ledger

__all__ = [
    "CheckResult",
    "Finding",
    "GatekeeperError",
    "NoVerdictError",
    "Proposal",
    "RefusedError",
    "Report",
    "UsageError",
    "Verification",
    "approve",
    "check",
    "replay",
    "verify",
]


def check(
    config: str | Path = DEFAULT_CONFIG,
    *,
    url: str | None = None,
    image: str | None = None,
    flags: Mapping[str, str] | None = None,
    only: Iterable[str] = (),
    tags: Iterable[str] = (),
    out: str | Path | None = None,
) -> Report:
    """Ask the agent and judge its answers. With `out`, evidence and reports are written there."""
    if out:
        clear_outputs(Path(out))
    target, selection = checking.Target(url, image, flags or {}), Selection(_names(only), _names(tags))
    evidence, report = checking.check(load_inputs(Path(config)), Path(config), target, selection=selection)
    if out:
        write_outputs(Path(out), evidence, report)
    return report


def replay(folder: str | Path, config: str | Path = DEFAULT_CONFIG) -> Report:
    """Judge a saved run again, with no agent."""
    return replaying.replay(Path(folder), Path(config), Selection())


def approve(config: str | Path = DEFAULT_CONFIG, *, url: str | None = None, only: Iterable[str] = ()) -> list[Proposal]:
    """Write what the agent says now to the baseline. Each proposal's `state` says what became of its question."""
    inputs = load_inputs(Path(config))
    proposals = approving.propose(inputs, Path(config), checking.Target(url), _names(only))
    approving.approve(Path(config), inputs, proposals)
    return proposals


def verify(
    certificate: str | Path,
    *,
    key: str | Path | None = None,
    image: str | None = None,
    ledger: str | Path | None = None,
    at: datetime | None = None,
    config: str | Path = DEFAULT_CONFIG,
) -> Verification:
    """Check a certificate offline. `standing.state` is "valid" or says what else it is."""
    keys = read_trusted_keys([Path(key)] if key else [])
    book = open_ledger(Path(config), str(ledger) if ledger else None, keys=keys)
    now = at.astimezone(UTC) if at else datetime.now(UTC)
    return verifying.verify(read_limited(Path(certificate), ENTRY_LIMIT), book, now=now, image=image)


def _names(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)
