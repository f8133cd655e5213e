"""What `promote` and `rollback` share."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from gatekeeper.cli.console import complain, say, show, show_json
from gatekeeper.cli.options import FOLDER, agent_option, config_option, json_option, ledger_option
from gatekeeper.core.text import Line, Tone
from gatekeeper.flows.outputs import entry_file
from gatekeeper.flows.release.promote import RELEASE_OUT, ReleaseOptions, promote
from gatekeeper.flows.release.promotion import Concluded
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Receipt
from gatekeeper.trust.standing.documents import OUTPUT_VERSION, entry_document
from gatekeeper.trust.standing.terminal import entry_lines

F = TypeVar("F", bound=Callable[..., int])

STANDARD_ERROR = 2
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
    options = ReleaseOptions(deploy, agent, location, out, take_over, STANDARD_ERROR if as_json else None)
    on_result = partial(show_release, out=out, as_json=as_json)
    return promote(config, environment, image, options, on_recovery=show_recovery, on_result=on_result).exit_code


def show_recovery(closed: Entry[Receipt]) -> None:
    say(f"Closed an earlier promotion of {closed.claim.image}. {closed.claim.reason}", "unsure", err=True)


def show_release(concluded: Concluded, out: Path, *, as_json: bool = False) -> None:
    if as_json:
        show_json({"version": OUTPUT_VERSION, "receipt": entry_document(concluded.receipt)})
        say(concluded.next_step, err=True)
    else:
        show(_lines(concluded))
    if concluded.unwritten:
        complain(f"The receipt is in the ledger, but not in {out}. {concluded.unwritten}")
    else:
        say(f"The signed receipt is in the ledger, and in {out / entry_file(Receipt)}.", "faint", err=as_json)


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
