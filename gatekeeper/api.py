"""Gatekeeper from Python. A verdict is a return value; only trouble in reaching one raises `GatekeeperError`.

Each function calls the same flow as the command of its name, and prints nothing.
"""

import logging
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

from gatekeeper.agents.images import resolve
from gatekeeper.core.errors import GatekeeperError, NoVerdictError, RefusedError, UsageError
from gatekeeper.core.text import Line
from gatekeeper.flows import approve as approving
from gatekeeper.flows import certify as certifying
from gatekeeper.flows import keys
from gatekeeper.flows import recheck as rechecking
from gatekeeper.flows import replay as replaying
from gatekeeper.flows import status as reading
from gatekeeper.flows.approve import Proposal
from gatekeeper.flows.check import Target
from gatekeeper.flows.gate import check_project
from gatekeeper.flows.recheck import RECHECK_OUT, Recheck, RecheckOptions
from gatekeeper.flows.release import promote as promoting
from gatekeeper.flows.release.promote import RELEASE_OUT, ReleaseOptions
from gatekeeper.flows.release.promotion import Concluded
from gatekeeper.flows.status import ProjectStatus
from gatekeeper.flows.verification import Verification
from gatekeeper.flows.verify import verify_file
from gatekeeper.integrations.listeners import forge_listener, listeners
from gatekeeper.project.settings.paths import DEFAULT_CONFIG
from gatekeeper.project.transcript.model import Selection
from gatekeeper.report.model import CheckResult, Finding, Report
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry

__all__ = [
    "CheckResult",
    "Concluded",
    "Finding",
    "GatekeeperError",
    "NoVerdictError",
    "ProjectStatus",
    "Proposal",
    "Recheck",
    "RefusedError",
    "Report",
    "UsageError",
    "Verification",
    "approve",
    "certify",
    "check",
    "keygen",
    "promote",
    "recheck",
    "replay",
    "status",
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
    target, selection = Target(url, image, flags or {}), Selection(_names(only), _names(tags))
    return check_project(Path(config), target, out=_path(out), selection=selection).report


def replay(folder: str | Path, config: str | Path = DEFAULT_CONFIG) -> Report:
    """Judge a saved run again, with no agent."""
    return replaying.replay(Path(folder), Path(config), Selection())


def approve(
    config: str | Path = DEFAULT_CONFIG, *, url: str | None = None, only: Iterable[str] = (), add: bool = False
) -> list[Proposal]:
    """Write what the agent says now to the baseline. Each proposal's `state` says what became of its question."""
    return approving.approve(Path(config), approving.ApproveOptions(Target(url), _names(only), add=add))


def keygen(config: str | Path = DEFAULT_CONFIG) -> str:
    """Make the project's signing key, and return its fingerprint. An existing key is never overwritten."""
    return keys.keygen(Path(config).parent).id


def certify(
    folder: str | Path,
    config: str | Path = DEFAULT_CONFIG,
    *,
    ledger: str | Path | None = None,
    digest: str | None = None,
) -> Entry[Certificate]:
    """Sign a certificate for the run in `folder`. A run that earns none raises `RefusedError` or `NoVerdictError`."""
    return certifying.certify(
        Path(folder), Path(config), ledger=_text(ledger), digest=digest, listeners=[forge_listener(_log)]
    )


def promote(
    environment: str,
    config: str | Path = DEFAULT_CONFIG,
    *,
    image: str,
    command: Sequence[str] = (),
    agent: str | None = None,
    ledger: str | Path | None = None,
    out: str | Path = RELEASE_OUT,
) -> Concluded:
    """Run `command` to deploy an image, if its certificate stands. `receipt.claim.outcome` says how it ended."""
    if isinstance(command, str):
        raise UsageError(
            "`command` is a list of arguments, as no shell is involved.", 'Write ["./deploy.sh", "{image}"].'
        )
    options = ReleaseOptions(command, agent, _text(ledger), Path(out))
    return promoting.promote(Path(config), environment, str(resolve(image)), options)


def recheck(
    config: str | Path = DEFAULT_CONFIG,
    *,
    environment: str | None = None,
    url: str | None = None,
    flags: Mapping[str, str] | None = None,
    observe: bool = False,
    agent: str | None = None,
    ledger: str | Path | None = None,
    out: str | Path = RECHECK_OUT,
) -> Recheck:
    """Test what is deployed, renew or revoke its certificate, and tell the forge and the webhook."""
    options = RecheckOptions(agent, environment, _text(ledger), url, flags=flags or {}, observe=observe, out=Path(out))
    return rechecking.recheck(Path(config), options, listeners=listeners(_log))


def status(
    config: str | Path = DEFAULT_CONFIG,
    *,
    agent: str | None = None,
    key: str | Path | None = None,
    ledger: str | Path | None = None,
    at: datetime | None = None,
) -> ProjectStatus:
    """Where each agent stands. `state` is "valid" only if all that is deployed is."""
    return reading.status(Path(config), agent=agent, ledger=_text(ledger), pems=_pems(key), now=_in_utc(at))


def verify(
    certificate: str | Path,
    *,
    key: str | Path | None = None,
    image: str | None = None,
    ledger: str | Path | None = None,
    evidence: str | Path | None = None,
    at: datetime | None = None,
    config: str | Path = DEFAULT_CONFIG,
) -> Verification:
    """Check a certificate offline. `standing.state` is "valid" or says what else it is."""
    return verify_file(
        Path(certificate),
        Path(config),
        pems=_pems(key),
        image=image,
        ledger=_text(ledger),
        evidence=_path(evidence),
        now=_in_utc(at),
    )


def _log(lines: Iterable[Line]) -> None:
    for line in lines:
        logging.getLogger("gatekeeper").log(logging.WARNING if line.tone == "unsure" else logging.INFO, line.text)


def _names(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def _path(given: str | Path | None) -> Path | None:
    return Path(given) if given else None


def _text(given: str | Path | None) -> str | None:
    return str(given) if given else None


def _pems(key: str | Path | None) -> list[Path]:
    return [Path(key)] if key else []


def _in_utc(time: datetime | None) -> datetime | None:
    return time.astimezone(UTC) if time else None
