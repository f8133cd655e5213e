"""The jobs of the opt-in components."""

from pathlib import Path
from typing import cast

import click
import msgspec

from gatekeeper.cli.console import say, show
from gatekeeper.cli.gitlab.jobs import config, gatekeeper, use_ledger
from gatekeeper.core.errors import RefusedError, UsageError
from gatekeeper.core.files import pretty_json, read_limited, write_atomically
from gatekeeper.flows.outputs import read_report
from gatekeeper.integrations.gitlab.api import Api
from gatekeeper.integrations.gitlab.carbon import Assumptions, estimate, estimate_lines
from gatekeeper.integrations.gitlab.handover import given, hand_over
from gatekeeper.integrations.gitlab.model_registry import register
from gatekeeper.integrations.gitlab.security import SEVERITIES, judge_scans
from gatekeeper.integrations.gitlab.server import required_server, variable
from gatekeeper.project.run_files import CERTIFICATE
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.report.metrics import metric_lines
from gatekeeper.report.model import EXIT_CODES
from gatekeeper.report.terminal import HEADLINES
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT, Entry
from gatekeeper.trust.ledger.keyfiles import KEYRING, read_keyring
from gatekeeper.trust.standing.decision import authenticate


@click.command()
def promote() -> int:
    """Deploy this pipeline's certified image, if its certificate still stands."""
    if not (image := variable("GATEKEEPER_CERTIFIED_IMAGE")):
        raise UsageError("This pipeline certified no image.", "Give the gatekeeper component its `image` input.")
    use_ledger()
    hand_over({"GATEKEEPER_CERTIFIED_IMAGE": image})
    script = variable("GATEKEEPER_INPUT_COMMAND")
    deploy = ("--", "sh", "-ec", script) if script else ()
    # The job's resource group shows that no other promotion is running, so an open one was killed.
    return gatekeeper("promote", variable("GATEKEEPER_INPUT_TO"), "--take-over", *deploy, image=image)


@click.command()
def attach() -> int:
    """Store the certificate beside its image."""
    use_ledger()
    return gatekeeper("attach")


@click.command()
def pages() -> int:
    """Build the public pages from the ledger."""
    use_ledger()
    return gatekeeper("site", out="public")


@click.command()
def model_registry() -> None:
    """Add a Model registry version with the certificate's score."""
    certificate = _certificate()
    model = given("model") or certificate.claim.agent
    say(f"Registered {model} {register(Api(required_server()), certificate, model)}.", "good")


@click.command()
@click.option("--reports", envvar="GATEKEEPER_INPUT_REPORTS", required=True, help="Paths, with spaces between them.")
@click.option(
    "--fail-on",
    envvar="GATEKEEPER_INPUT_FAIL_ON",
    type=click.Choice(SEVERITIES),
    default="high",
    show_default=True,
    help="The mildest severity that fails.",
)
def security(reports: str, fail_on: str) -> int:
    """Judge the reports of this pipeline's security scanners."""
    if not reports.split():
        raise click.BadParameter("name at least one report", param_hint="--reports")
    verdict, lines = judge_scans([Path(path) for path in reports.split()], fail_on)
    word, tone = HEADLINES[verdict]
    say(f"{word}  the security gate", tone)
    show(lines)
    return EXIT_CODES[verdict]


@click.command()
def carbon() -> None:
    """Estimate the carbon behind this pipeline's certificate."""
    try:
        figures = dict(pair.partition("=")[::2] for pair in given("assumptions").split())
        assumed = msgspec.convert(figures, Assumptions, strict=False)
    except msgspec.ValidationError as problem:
        raise UsageError(f"The carbon component's inputs are wrong: {problem}.") from problem
    certificate = _certificate()
    result = estimate(certificate, read_report(DEFAULT_OUT).tokens, assumed)
    figure = metric_lines(certificate.claim.agent, {"estimated_grams_co2e": result.estimated_grams_co2e})
    write_atomically(DEFAULT_OUT / "carbon.json", pretty_json(result))
    write_atomically(DEFAULT_OUT / "carbon.txt", figure.encode())
    show(estimate_lines(result))


def _certificate() -> Entry[Certificate]:
    keys = read_keyring(config().parent / KEYRING)
    entry = authenticate(read_limited(DEFAULT_OUT / CERTIFICATE, ENTRY_LIMIT), keys)
    if not isinstance(entry.claim, Certificate):
        raise RefusedError(f"{DEFAULT_OUT / CERTIFICATE} holds a {entry.claim.kind}, not a certificate.")
    return cast("Entry[Certificate]", entry)


JOBS = (promote, attach, pages, model_registry, security, carbon)
