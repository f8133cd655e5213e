"""What `promote` and `rollback` share."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import click

from gatekeeper.cli.console import complain, say, show, show_json
from gatekeeper.cli.options import FOLDER, agent_option, config_option, json_option, ledger_option
from gatekeeper.core.files import write_atomically
from gatekeeper.core.text import Line, Tone
from gatekeeper.flows.outputs import clear_outputs
from gatekeeper.flows.release.admission import rollback_target
from gatekeeper.flows.release.plan import make_plan
from gatekeeper.flows.release.promotion import CANARY, PERMIT, Concluded, Promotion
from gatekeeper.flows.release.recovery import recover
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.trust.ledger.keyfiles import load_signing_key
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.standing.documents import OUTPUT_VERSION, entry_document
from gatekeeper.trust.standing.terminal import entry_lines

F = TypeVar("F", bound=Callable[..., int])

RECEIPT = "receipt.json"
STANDARD_ERROR = 2
RELEASE_OUT = DEFAULT_OUT / "release"
EXIT_CODES = "Exit codes: 0 committed; 1 quarantined or conflicted; 3 aborted, or the certificate has lapsed."

_PARAMETERS = (
    click.argument("environment", metavar="ENV"),
    click.argument("deploy", metavar="[-- COMMAND]", nargs=-1),
    click.option(
        "--out", type=FOLDER, default=RELEASE_OUT, show_default=True, metavar="DIR", help="Where the receipt goes."
    ),
    click.option("--take-over", is_flag=True, help="Close an unfinished promotion, though it may still be running."),
    agent_option,
    ledger_option,
    json_option,
    config_option,
)


def release_parameters(command: F) -> F:
    for add in reversed(_PARAMETERS):
        command = add(command)
    return command


def release(
    image: str | None,
    *,
    environment: str,
    deploy: tuple[str, ...],
    out: Path,
    take_over: bool,
    agent: str | None,
    location: str | None,
    as_json: bool,
    config: Path,
) -> int:
    """With no image, it is a rollback."""
    # An earlier promotion's files must not be taken for this one's.
    for name in (RECEIPT, PERMIT):
        (out / name).unlink(missing_ok=True)
    clear_outputs(out / CANARY)

    key, ledger = load_signing_key(config.parent), open_ledger(config, location)
    history = ledger.read_existing() if ledger.named else ledger.read()
    plan = make_plan(config, environment, deploy, history, agent=agent, rollback=image is None)
    if closed := recover(plan, ledger, key, take_over=take_over):
        say(f"Closed an earlier promotion of {closed.claim.image}. {closed.claim.reason}", "unsure", err=True)
        history = ledger.read()
    image = image or rollback_target(plan, history, datetime.now(UTC))
    promotion = Promotion(plan, image, ledger, key, out, output=STANDARD_ERROR if as_json else None)
    return promotion.run(history, lambda concluded: _report(concluded, out, as_json))


def _report(concluded: Concluded, out: Path, as_json: bool) -> None:
    if as_json:
        show_json({"version": OUTPUT_VERSION, "receipt": entry_document(concluded.receipt)})
        say(concluded.next_step, err=True)
    else:
        show(_lines(concluded))
    try:
        write_atomically(out / RECEIPT, concluded.receipt.envelope.to_json())
    except OSError as problem:
        complain(f"The receipt is in the ledger, but cannot be written to {out}: {problem.strerror}.")
    else:
        say(f"The signed receipt is in the ledger, and in {out / RECEIPT}.", "faint", err=as_json)


def _lines(concluded: Concluded) -> Iterator[Line]:
    claim = concluded.receipt.claim
    name, committed = claim.environment, claim.outcome == "committed"
    tone: Tone = "good" if committed else "bad" if claim.outcome == "quarantined" else "unsure"
    yield Line(f"{claim.outcome.upper()}  {claim.reason}", tone)
    yield from entry_lines(concluded.receipt)
    if concluded.next_step:
        yield Line(concluded.next_step)
    if claim.command_ran and not committed:
        yield Line(f"{name} may now be running this image. To go back: gatekeeper rollback {name} -- COMMAND", "unsure")
    if committed and not claim.command_ran:
        yield Line(
            f"Nothing was deployed. To do so: gatekeeper promote {name} --image {claim.image} -- COMMAND", "unsure"
        )
