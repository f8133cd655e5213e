"""Deploying a certified image, or going back to an earlier one."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from gatekeeper.flows.outputs import clear_files, clear_outputs, entry_file
from gatekeeper.flows.release.admission import rollback_target
from gatekeeper.flows.release.plan import make_plan
from gatekeeper.flows.release.promotion import CANARY, Concluded, Promotion
from gatekeeper.flows.release.recovery import recover
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Permit, Receipt
from gatekeeper.trust.ledger.keyfiles import load_signing_key
from gatekeeper.trust.ledger.location import open_ledger

RELEASE_OUT = DEFAULT_OUT / "release"


class ReleaseOptions(NamedTuple):
    # By default, the environment's own.
    command: Sequence[str] = ()
    agent: str | None = None
    ledger: str | None = None
    out: Path = RELEASE_OUT
    # Close an unfinished promotion, though it may still be running.
    take_over: bool = False
    # The descriptor for what the command prints, where that is not our own standard output.
    output: int | None = None


def promote(
    config: Path,
    environment: str,
    image: str | None,
    options: ReleaseOptions,
    *,
    on_recovery: Callable[[Entry[Receipt]], None] | None = None,
    on_result: Callable[[Concluded], None] | None = None,
) -> Concluded:
    """With no image, it is a rollback. `on_recovery` gets the receipt that closes an earlier, abandoned promotion."""
    # An earlier promotion's files must not be taken for this one's.
    clear_files(options.out, (entry_file(Receipt), entry_file(Permit)))
    clear_outputs(options.out / CANARY)

    key, ledger = load_signing_key(config.parent), open_ledger(config, options.ledger)
    history = ledger.read_expected()
    plan = make_plan(config, environment, options.command, history, agent=options.agent, rollback=image is None)
    if closed := recover(plan, ledger, key, take_over=options.take_over):
        if on_recovery:
            on_recovery(closed)
        history = ledger.read()
    image = image or rollback_target(plan, history, datetime.now(UTC))
    return Promotion(plan, image, ledger, key, options.out, output=options.output).run(history, on_result)
