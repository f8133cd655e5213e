"""The jobs of the opt-in components, where they do more than call one flow."""

from collections.abc import Callable
from typing import cast

import msgspec

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import RefusedError, UsageError
from gatekeeper.core.files import pretty_json, read_limited, write_atomically
from gatekeeper.flows.outputs import read_report
from gatekeeper.flows.release.promote import ReleaseOptions, promote
from gatekeeper.flows.release.promotion import Concluded
from gatekeeper.integrations.forge.job import Job
from gatekeeper.integrations.forge.ledger_branch import job_ledger
from gatekeeper.integrations.gitlab.api import GitLabApi
from gatekeeper.integrations.gitlab.carbon import Assumptions, Estimate, estimate
from gatekeeper.integrations.gitlab.handover import given, hand_over
from gatekeeper.integrations.gitlab.model_registry import register
from gatekeeper.integrations.gitlab.server import required_server
from gatekeeper.project.run_files import CERTIFICATE
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.report.metrics import metric_lines
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import ENTRY_LIMIT, Entry
from gatekeeper.trust.certificate.releases import Receipt
from gatekeeper.trust.ledger.keyfiles import KEYRING, read_keyring
from gatekeeper.trust.standing.decision import authenticate


def promote_certified(
    job: Job, on_recovery: Callable[[Entry[Receipt]], None], on_result: Callable[[Concluded], None]
) -> Concluded:
    if not (image := variable("GATEKEEPER_CERTIFIED_IMAGE")):
        raise UsageError("This pipeline certified no image.", "Give the gatekeeper component its `image` input.")
    hand_over({"GATEKEEPER_CERTIFIED_IMAGE": image})
    script = variable("GATEKEEPER_INPUT_COMMAND")
    # The job's resource group shows that no other promotion is running, so an open one was killed.
    options = ReleaseOptions(("sh", "-ec", script) if script else (), ledger=job_ledger(job.config), take_over=True)
    return promote(job.config, given("to"), image, options, on_recovery=on_recovery, on_result=on_result)


def register_model(job: Job) -> str:
    """Returns the model's name and its new version."""
    certificate = _certificate(job)
    model = given("model") or certificate.claim.agent
    return f"{model} {register(GitLabApi(required_server()), certificate, model)}"


def estimate_carbon(job: Job) -> Estimate:
    try:
        figures = dict(pair.partition("=")[::2] for pair in given("assumptions").split())
        assumed = msgspec.convert(figures, Assumptions, strict=False)
    except msgspec.ValidationError as problem:
        raise UsageError(f"The carbon component's inputs are wrong: {problem}.") from problem
    certificate = _certificate(job)
    result = estimate(certificate, read_report(DEFAULT_OUT).tokens, assumed)
    figure = metric_lines(certificate.claim.agent, {"estimated_grams_co2e": result.estimated_grams_co2e})
    write_atomically(DEFAULT_OUT / "carbon.json", pretty_json(result))
    write_atomically(DEFAULT_OUT / "carbon.txt", figure.encode())
    return result


def _certificate(job: Job) -> Entry[Certificate]:
    keys = read_keyring(job.config.parent / KEYRING)
    entry = authenticate(read_limited(DEFAULT_OUT / CERTIFICATE, ENTRY_LIMIT), keys)
    if not isinstance(entry.claim, Certificate):
        raise RefusedError(f"{DEFAULT_OUT / CERTIFICATE} holds a {entry.claim.kind}, not a certificate.")
    return cast("Entry[Certificate]", entry)
